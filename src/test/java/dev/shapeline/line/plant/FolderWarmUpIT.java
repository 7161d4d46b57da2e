package dev.shapeline.line.plant;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shapeline.line.client.LineClient;
import dev.shapeline.line.kafka.TopicSetup;
import dev.shapeline.line.plant.folder.FolderWarmUp;
import dev.shapeline.testing.TestLine;
import org.junit.jupiter.api.Test;

class FolderWarmUpIT {
    @Test
    void sendsNothing() {
        try (TestLine line = new TestLine()) {
            new TopicSetup(line.cluster()).all();
            try (LineClient client = new LineClient(line.cluster())) {
                FolderWarmUp.run(client);
            }

            assertThat(line.cluster().ends(line.topics().contours().name()).values())
                    .containsOnly(0L);
        }
    }
}
