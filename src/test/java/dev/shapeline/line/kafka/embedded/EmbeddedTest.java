package dev.shapeline.line.kafka.embedded;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;

class EmbeddedTest {
    @Test
    void onWindowsItNamesTheWaysThatWork() {
        for (String system : List.of("Windows 11", "Windows Server 2022")) {
            assertThatThrownBy(() -> Embedded.requireSupported(system))
                    .hasMessageContainingAll("WSL 2", "Docker", "--bootstrap-servers");
        }
        for (String system : List.of("Linux", "Mac OS X")) {
            assertThatCode(() -> Embedded.requireSupported(system)).doesNotThrowAnyException();
        }
    }
}
