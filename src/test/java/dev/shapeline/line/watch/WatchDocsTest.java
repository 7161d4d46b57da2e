package dev.shapeline.line.watch;

import dev.shapeline.testing.TopologyDocs;
import java.io.IOException;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class WatchDocsTest {
    @AutoClose
    private final WatchRig line = new WatchRig();

    @Test
    void theDescriptionIsKafkaStreamsOwn() throws IOException {
        TopologyDocs.assertDescribes("watch.txt", line.topology);
    }

    @Test
    void theDiagramHasExactlyTheTopologysEdges() throws IOException {
        TopologyDocs.assertDraws("watch.md", line.topology);
    }
}
