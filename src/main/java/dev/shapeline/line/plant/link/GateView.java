package dev.shapeline.line.plant.link;

import dev.shapeline.line.event.Given;
import dev.shapeline.line.event.Totals;
import java.util.Optional;

/** What the parts of the whole line have been given since this instance started. No method blocks. */
public interface GateView {
    /** Of one of the latest parts, once it is recorded. */
    Optional<Given.Result> recent(Given.Key part);

    Totals.Gate totals();
}
