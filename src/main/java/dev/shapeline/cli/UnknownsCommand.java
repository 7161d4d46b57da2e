package dev.shapeline.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shapeline.line.event.UnknownGroup;
import dev.shapeline.line.kafka.Cluster;
import dev.shapeline.line.watch.WatchOutputs;
import dev.shapeline.render.svg.ContactSheet;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "unknowns",
        description = "List the groups of alike parts that were turned away, largest first.",
        footer = "%nTeach one with 'shapeline gallery add --unknown GROUP --label LABEL'.")
final class UnknownsCommand implements Runnable {
    @Option(names = "--pictures", paramLabel = "SVG", description = "Write a picture of every group.")
    private @Nullable Path pictures;

    @Mixin
    private ClusterOptions line;

    @Mixin
    private OutputOptions output;

    @Override
    public void run() {
        List<UnknownGroup> groups;
        try (Cluster cluster = line.connect()) {
            groups = WatchOutputs.groupsOf(cluster, Messages::warn);
        }
        Listing listing = new Listing(output.format(), "group", "count", "lastSeen", "lastId", "cause", "relative");
        for (UnknownGroup group : groups) {
            listing.addWhole(
                    fields(group),
                    group.group(),
                    group.count(),
                    group.lastSeen(),
                    group.ids().get(group.ids().size() - 1),
                    group.cause(),
                    group.relative());
        }
        listing.print();
        if (pictures != null) {
            OutputFile.write(
                    pictures,
                    ContactSheet.svg(groups.stream().map(UnknownGroup::picture).toList())
                            .getBytes(UTF_8));
        }
    }

    private static Map<String, @Nullable Object> fields(UnknownGroup group) {
        Map<String, @Nullable Object> fields = new LinkedHashMap<>();
        fields.put("group", group.group());
        fields.put("count", group.count());
        fields.put("firstSeen", group.firstSeen().toString());
        fields.put("lastSeen", group.lastSeen().toString());
        fields.put("cause", group.cause());
        fields.put("relative", group.relative());
        fields.put("ids", group.ids());
        return fields;
    }
}
