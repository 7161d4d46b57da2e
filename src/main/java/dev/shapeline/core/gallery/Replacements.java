package dev.shapeline.core.gallery;

import dev.shapeline.core.shape.Shape;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The entries that teaching has replaced by others with the same ids, in words. */
public record Replacements(List<String> sameLabel, List<String> otherLabel) {
    private static final int NAMED = 10;

    /** An entry that is taught again unchanged replaces nothing. */
    public static Replacements of(List<Shape> before, List<Shape> taught) {
        Map<String, Shape> old = before.stream().collect(Collectors.toMap(Shape::id, entry -> entry));
        Replacements found = new Replacements(new ArrayList<>(), new ArrayList<>());
        for (Shape entry : taught) {
            Shape gone = old.getOrDefault(entry.id(), entry);
            if (!gone.labelOrId().equals(entry.labelOrId())) {
                found.otherLabel.add(
                        "THE ENTRY " + entry.id() + " WAS \"" + gone.labelOrId() + "\" AND IS NOW \""
                                + entry.labelOrId()
                                + "\". If these are two parts, roll back ('gallery history' has the revision) and give them ids of their own");
            } else if (!gone.equals(entry)) {
                found.sameLabel.add(entry.id());
            }
        }
        return found;
    }

    public Optional<String> ofSameLabel() {
        String named = String.join(", ", sameLabel.subList(0, Math.min(NAMED, sameLabel.size())));
        String more = sameLabel.size() > NAMED ? " and " + (sameLabel.size() - NAMED) + " more" : "";
        return sameLabel.isEmpty() ? Optional.empty() : Optional.of("Replaced " + named + more);
    }

    /** A warning for each, up to a bound. */
    public List<String> ofOtherLabels() {
        return otherLabel.size() <= NAMED
                ? otherLabel
                : Stream.concat(
                                otherLabel.stream().limit(NAMED),
                                Stream.of((otherLabel.size() - NAMED) + " more entries changed their label"))
                        .toList();
    }
}
