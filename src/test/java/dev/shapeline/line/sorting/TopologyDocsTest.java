package dev.shapeline.line.sorting;

import dev.shapeline.testing.TopologyDocs;
import java.io.IOException;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Holds topology-docs/ equal to the real topology. */
class TopologyDocsTest {

    @AutoClose
    private final Rig rig = new Rig();

    @Test
    void theDescriptionIsKafkaStreamsOwn() throws IOException {
        TopologyDocs.assertDescribes("topology.txt", rig.topology);
    }

    @Test
    void theDiagramHasExactlyTheTopologysEdges() throws IOException {
        TopologyDocs.assertDraws("README.md", rig.topology);
    }
}
