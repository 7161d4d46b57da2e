package dev.shapeline.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shapeline.testing.Samples;
import dev.shapeline.testing.TestLine;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BackupIT {
    @TempDir
    Path folder;

    @Test
    void aNewLineSortsAsTheOldOneDidAndATaughtOneIsOverwrittenOnlyByForce() {
        Path file = folder.resolve("line.backup");
        try (TestLine old = new TestLine();
                TestLine fresh = new TestLine()) {
            assertThat(Commands.run(1, old.command("backup", file))).contains("nothing is taught");
            old.teach(List.of(Samples.ELL, Samples.WEDGE));
            Commands.run(0, old.command("recipe", "set", "day", "ell=3", "wedge=5"));
            Commands.run(0, old.command("recipe", "use", "day"));
            Commands.run(0, old.command("backup", file));
            fresh.serve();

            Commands.run(0, fresh.command("restore", file, "--preview"));
            assertThat(fresh.gallery().latest().isEmpty()).isTrue();
            Commands.run(0, fresh.command("restore", file));
            assertThat(fresh.ask(Samples.queries("q", 2)))
                    .extracting(event -> event.answer().bin())
                    .containsExactly(3, 5);

            long taught = fresh.teach(List.of(Samples.ELL.withId("extra")));
            assertThat(Commands.run(1, fresh.command("restore", file))).contains("--force");
            assertThat(fresh.gallery().latest().revision()).isEqualTo(taught);
            assertThat(Commands.result(fresh.command("restore", file, "--force"))
                            .err())
                    .contains("removes extra");

            fresh.gallery().markLost(1, "A test");
            Commands.run(0, fresh.command("restore", file, "--force"));
            assertThat(fresh.gallery().latest().stepsTo(old.gallery().latest())).isEmpty();
        }
    }

    @Test
    void otherMatchingSettingsAreNamed() {
        Path file = folder.resolve("line.backup");
        try (TestLine old = new TestLine();
                TestLine fresh = new TestLine()) {
            old.teach(List.of(Samples.ELL));
            Commands.run(0, old.command("backup", file, "--set", "match.profile=organic"));

            assertThat(Commands.result(fresh.command("restore", file)).err())
                    .contains("profile=organic", "the same settings");
        }
    }
}
