package dev.shapeline.cli;

import dev.shapeline.core.gallery.Station;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Option;

/** The flags that say how a station's cameras are triggered. */
final class StationOptions {
    @Option(
            names = "--behind",
            paramLabel = "CAMERA=N",
            description = "That camera sees a part N triggers after the first camera.")
    private Map<String, Integer> behind = new LinkedHashMap<>();

    @Option(
            names = "--wrap",
            paramLabel = "N",
            description = "The trigger runs through N numbers and begins again, such as 65536.")
    private long wrap = Station.NO_WRAP;

    void requireNone() {
        if (!behind.isEmpty() || wrap != Station.NO_WRAP) {
            throw new IllegalArgumentException("--behind and --wrap need --station");
        }
    }

    Station station(List<String> cameras, long withinMs) {
        return new Station(cameras, withinMs, behind, wrap);
    }
}
