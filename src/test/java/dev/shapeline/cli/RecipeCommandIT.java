package dev.shapeline.cli;

import static dev.shapeline.testing.Samples.ELL;
import static dev.shapeline.testing.Samples.WEDGE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.testing.Samples;
import dev.shapeline.testing.TestLine;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class RecipeCommandIT {
    private final TestLine line = new TestLine();

    @AfterEach
    void close() {
        line.close();
    }

    private String run(int status, Object... arguments) {
        return Commands.run(status, line.command(arguments));
    }

    @Test
    void recipesAreSetUsedListedRolledBackAndReplayed() {
        line.teach(List.of(ELL, WEDGE));
        line.serve();
        run(0, "recipe", "set", "monday", "ell=3", "wedeg=7", "--number", "4");
        run(0, "recipe", "set", "tuesday", "ell=5");
        assertThat(run(1, "recipe", "set", "tuesday", "ell=5", "--number", "4")).contains("monday has the number 4");
        assertThat(run(1, "recipe", "use", "friday")).contains("the line has monday, tuesday");
        assertThat(run(0, "recipe", "use", "monday")).startsWith("Revision 5:");
        assertThat(run(0, "recipe", "show")).containsPattern("ell +3 +true\nwedeg +7 +false");
        assertThat(run(1, "recipe", "remove", "monday")).contains("in use for the line");
        assertThat(line.ask(List.of(Samples.seen(ELL, "a"))).get(0).answer().bin())
                .isEqualTo(3);

        run(0, "recipe", "set", "monday", "ell=6");
        run(0, "recipe", "use", "tuesday", "--camera", "left");
        assertThat(run(0, "recipe", "list")).containsPattern("monday +4 +1 +the line\ntuesday +- +1 +camera left");
        assertThat(run(0, "replay", "--diff")).containsPattern("bin 3 .*bin 6").contains("1 of 1 decisions changed");
        assertThat(run(0, "replay", "--as-recorded", "--format", "jsonl")).contains("\"bin\":3,\"recipe\":\"monday\"");

        run(0, "gallery", "rollback", 5);
        run(0, "recipe", "remove", "tuesday");
        assertThat(line.ask(List.of(Samples.seen(ELL, "b"))).get(0).answer().bin())
                .isEqualTo(3);
        run(0, "recipe", "use", "--none");
        assertThat(line.ask(List.of(Samples.seen(ELL, "c"))).get(0).answer())
                .extracting(Answer::bin, Answer::recipe)
                .containsExactly(0, null);

        // Each part keeps the recipe that it passed under, even one that has been removed.
        run(0, "recipe", "set", "friday", "ell=9");
        run(0, "recipe", "use", "friday");
        run(0, "recipe", "remove", "monday");
        line.ask(List.of(Samples.seen(ELL, "d")));
        assertThat(run(0, "replay", "--diff", "--max-changed-bins", 0)).contains("0 of 4 decisions changed");
        assertThat(run(0, "replay", "--format", "jsonl")).contains("\"bin\":9,\"recipe\":\"friday\"");
        run(0, "recipe", "set", "friday", "ell=8");
        assertThat(run(0, "replay", "--diff")).containsPattern("bin 9 .*bin 8").contains("1 of 4 decisions changed");
    }
}
