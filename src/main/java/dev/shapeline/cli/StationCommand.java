package dev.shapeline.cli;

import dev.shapeline.core.gallery.Station;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.teach.Plan;
import dev.shapeline.core.teach.StationPlans;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "station",
        description = "Say which cameras see the same part, so that it gets one result.",
        subcommands = {StationCommand.Put.class, StationCommand.All.class, StationCommand.Remove.class})
final class StationCommand {
    @Command(name = "set", description = "Name the cameras of a station. A station of that name is replaced.")
    static final class Put extends RecipeCommand.Edit {
        @Parameters(index = "0", paramLabel = "NAME")
        private String name = "";

        @Parameters(
                index = "1..*",
                arity = "2..*",
                paramLabel = "CAMERA",
                description = "The first one's trigger and recipe are the part's.")
        private List<String> cameras = new ArrayList<>();

        @Option(
                names = "--within",
                required = true,
                paramLabel = "MS",
                description = "The longest time from a part's first view to its last.")
        private long within;

        @Mixin
        private StationOptions triggers;

        @Override
        Plan plan() {
            return StationPlans.set(Shape.composed(name), triggers.station(cameras, within));
        }
    }

    @Command(name = "remove", description = "Let a station's cameras each give a result of their own.")
    static final class Remove extends RecipeCommand.Edit {
        @Parameters(paramLabel = "NAME")
        private String name = "";

        @Override
        Plan plan() {
            return StationPlans.remove(Shape.composed(name));
        }
    }

    @Command(name = "list", description = "List the stations.")
    static final class All implements Runnable {
        @Mixin
        private LiveGallery gallery;

        @Mixin
        private OutputOptions output;

        @Override
        public void run() {
            Listing listing = new Listing(output.format(), "name", "cameras", "withinMs", "behind", "wrap");
            new TreeMap<>(gallery.read().stations())
                    .forEach((name, station) -> listing.add(
                            name,
                            station.cameras(),
                            station.withinMs(),
                            station.behind().isEmpty() ? null : station.behind(),
                            station.wrap() == Station.NO_WRAP ? null : station.wrap()));
            listing.print();
        }
    }
}
