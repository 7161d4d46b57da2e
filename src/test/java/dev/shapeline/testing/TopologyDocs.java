package dev.shapeline.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.TopologyDescription;

/** Holds a page of topology-docs/ equal to a real topology. */
public final class TopologyDocs {
    private static final Path DOCS = Path.of("topology-docs");

    private TopologyDocs() {}

    public static void assertDescribes(String file, Topology topology) throws IOException {
        assertThat(topology.describe().toString()).isEqualToNormalizingWhitespace(Files.readString(DOCS.resolve(file)));
    }

    public static void assertDraws(String file, Topology topology) throws IOException {
        TopologyDescription description = topology.describe();
        List<TopologyDescription.Node> nodes = new ArrayList<>();
        description.subtopologies().forEach(part -> nodes.addAll(part.nodes()));
        description.globalStores().forEach(store -> nodes.addAll(List.of(store.source(), store.processor())));
        List<String> edges = new ArrayList<>();
        for (TopologyDescription.Node node : nodes) {
            node.successors().forEach(next -> edges.add(node.name() + " --> " + next.name()));
            if (node instanceof TopologyDescription.Source source) {
                source.topicSet().forEach(topic -> edges.add(topic + " --> " + node.name()));
            } else if (node instanceof TopologyDescription.Sink sink) {
                edges.add(node.name() + " --> " + sink.topic());
            } else if (node instanceof TopologyDescription.Processor processor) {
                processor.stores().forEach(store -> edges.add(node.name() + " --> " + store));
            }
        }
        assertThat(Files.readAllLines(DOCS.resolve(file)).stream()
                        .filter(line -> line.contains(" --> "))
                        .map(String::strip))
                .containsExactlyInAnyOrderElementsOf(edges);
    }
}
