package dev.shapeline.cli;

import dev.shapeline.core.gallery.Gallery;
import dev.shapeline.core.gallery.Station;
import dev.shapeline.core.match.Pipeline;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flag of {@code match} that joins the views of several cameras. */
final class MatchedStation {
    private static final String NAME = "station";

    @Option(
            names = "--station",
            split = ",",
            paramLabel = "CAMERA",
            description = "These cameras see the same part under one trigger: print one decision for each part.")
    private List<String> cameras = new ArrayList<>();

    @Mixin
    private StationOptions triggers;

    /** The pipeline with this station, if there is one. */
    Pipeline on(Pipeline taught) {
        if (cameras.isEmpty()) {
            triggers.requireNone();
            return taught;
        }
        Gallery gallery = taught.gallery();
        Station station = triggers.station(cameras, Station.LONGEST_WAIT_MS);
        return taught.with(new Gallery(
                gallery.entries(), gallery.model(), gallery.cameras(), gallery.recipes(), Map.of(NAME, station)));
    }
}
