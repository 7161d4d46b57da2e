package dev.shapeline.line.sorting;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.streams.TopologyDescription;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Holds topology-docs/ equal to the real topology. */
class TopologyDocsTest {
    private static final Path DOCS = Path.of("topology-docs");

    @AutoClose
    private final Rig rig = new Rig();

    @Test
    void theDescriptionIsKafkaStreamsOwn() throws IOException {
        assertThat(Files.readString(DOCS.resolve("topology.txt")))
                .isEqualToNormalizingWhitespace(rig.topology.describe().toString());
    }

    @Test
    void theDiagramHasExactlyTheTopologysEdges() throws IOException {
        TopologyDescription description = rig.topology.describe();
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
        assertThat(Files.readAllLines(DOCS.resolve("README.md")).stream()
                        .filter(line -> line.contains(" --> "))
                        .map(String::strip))
                .containsExactlyInAnyOrderElementsOf(edges);
    }
}
