package dev.shapeline.cli;

import static dev.shapeline.cli.Commands.ok;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shapeline.testing.FrontLit;
import dev.shapeline.testing.FrontLit.Kind;
import dev.shapeline.testing.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Photos with shadows, glints and stains are sorted with no flags. */
class FrontLitTest {
    @TempDir
    Path folder;

    private Path photo(Kind kind, int seed) throws IOException {
        return Files.write(folder.resolve(kind + "-" + seed + ".png"), FrontLit.photo(kind, seed));
    }

    private static List<String> verdicts(String table) {
        return table.lines().skip(1).map(line -> line.split(" +", -1)[1]).toList();
    }

    @Test
    void goodPartsPassAndABurrOrAMissingBoreDoesNot() throws IOException {
        Program.Result result = Commands.result(List.of(
                "match",
                "--gallery=" + FrontLit.samples(folder),
                photo(Kind.GOOD, 11).toString(),
                photo(Kind.GOOD, 12).toString(),
                photo(Kind.BURRED, 13).toString(),
                photo(Kind.UNPIERCED, 14).toString(),
                photo(Kind.EMPTY, 15).toString()));
        assertThat(verdicts(result.out()))
                .as(result.out() + result.err())
                .containsExactly("MATCHED", "MATCHED", "OUT_OF_TOLERANCE", "OUT_OF_TOLERANCE", "INVALID");
        assertThat(result.err()).contains("photos are traced by", "The samples then agree to", "have glints");
    }

    @Test
    void aStatedWayWins() throws IOException {
        assertThat(verdicts(
                        ok("match", "--gallery", FrontLit.samples(folder), "--tracing=contrast", photo(Kind.GOOD, 11))))
                .doesNotContain("MATCHED");
        assertThat(Commands.run(
                        1,
                        List.of("trace", "--tracing=magic", photo(Kind.GOOD, 11).toString())))
                .contains("strong-edges");
    }

    @Test
    void oneSampleChoosesByItsEdges() throws IOException {
        Program.Result result = Commands.result(List.of(
                "match",
                "--ignore-holes",
                "--gallery=" + photo(Kind.GOOD, 1),
                photo(Kind.GOOD, 12).toString()));
        assertThat(verdicts(result.out())).as(result.out() + result.err()).containsExactly("MATCHED");
        assertThat(result.err()).contains("rests on one sample");
    }
}
