package dev.shapeline.line.plant.plc;

import static dev.shapeline.testing.TestLine.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shapeline.core.gallery.Recipe;
import dev.shapeline.core.gallery.Recipes;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class ChangeoverTest {
    private static final Recipes RECIPES = new Recipes(
            Map.of("monday", new Recipe(Map.of(), 1), "tuesday", new Recipe(Map.of(), 2)),
            Map.of(Recipes.LINE, "monday"));

    private final Plc plc = new Plc("a", 4, Bookmark.NONE);
    private volatile CompletableFuture<Boolean> written = new CompletableFuture<>();
    private final Changeover changeover = new Changeover(() -> RECIPES, name -> written.join());

    @Test
    void aRequestThatACrashCutsShortIsNoRepeatAfterwards() {
        changeover.request(plc, 2);
        Plc restarted = new Plc("a", 4, plc.bookmark(Map.of()));
        Changeover next = new Changeover(() -> RECIPES, name -> written.join());

        next.request(restarted, 2);
        assertThat(next.state()).isEqualTo(Changeover.State.BUSY);

        written.complete(true);
        eventually(() -> next.state() == Changeover.State.DONE);
        assertThat(restarted.bookmark(Map.of()).notes().recipe()).isEqualTo(2);
    }

    @Test
    void eachPlcThatAskedForAFailedChangeoverMayAskAgain() {
        Plc second = new Plc("b", 4, Bookmark.NONE);
        changeover.request(plc, 2);
        changeover.request(second, 2);
        written.completeExceptionally(new IllegalStateException("the broker is away"));
        eventually(() -> changeover.state() == Changeover.State.FAILED);

        written = CompletableFuture.completedFuture(true);
        changeover.request(second, 2);
        assertThat(changeover.state()).isNotEqualTo(Changeover.State.FAILED);
    }
}
