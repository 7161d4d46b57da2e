package dev.shapeline.line.plant.plc;

import dev.shapeline.core.gallery.Recipes;
import dev.shapeline.support.TerminalText;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Changes the line over to the recipe that a PLC names by its number. Only a number that differs from that PLC's last is
 * a request, so one that writes every cycle does not undo what an operator has chosen since. No method blocks.
 */
public final class Changeover {
    private static final Logger LOG = LoggerFactory.getLogger(Changeover.class);

    private final Supplier<Recipes> recipes;
    private final Consumer<String> use;
    private State state = State.DONE;
    private int requested;

    /** How the last request went. A PLC is shown its code. */
    public enum State {
        DONE(0),
        BUSY(1),
        FAILED(2);

        private final int code;

        State(int code) {
            this.code = code;
        }

        public int code() {
            return code;
        }
    }

    /** Why a request is not taken. */
    public enum Refusal {
        NOT_ALLOWED,
        UNKNOWN_NUMBER,
        BUSY
    }

    /** {@code use} puts a recipe in use, and returns once this instance decides with it. */
    Changeover(Supplier<Recipes> recipes, Consumer<String> use) {
        this.recipes = recipes;
        this.use = use;
    }

    /** Begins a changeover, unless that recipe is in use or the PLC repeats itself. One that is refused or fails may be repeated. */
    synchronized Optional<Refusal> request(Plc plc, int number) {
        if (number == plc.recipe()) {
            return Optional.empty();
        }
        plc.recipe(0);
        if (number == 0) {
            return Optional.empty();
        }
        if (state == State.BUSY) {
            if (number != requested) {
                return Optional.of(Refusal.BUSY);
            }
            plc.recipe(number);
            return Optional.empty();
        }
        Recipes now = recipes.get();
        Optional<String> name = now.numbered(number);
        if (name.isEmpty()) {
            state = State.FAILED;
            return Optional.of(Refusal.UNKNOWN_NUMBER);
        }
        requested = number;
        plc.recipe(number);
        state = name.get().equals(now.nameFor(null)) ? State.DONE : State.BUSY;
        if (state == State.BUSY) {
            Thread thread = new Thread(() -> change(plc, name.get()), "changeover");
            thread.setDaemon(true);
            thread.start();
        }
        return Optional.empty();
    }

    private void change(Plc plc, String name) {
        State result = State.FAILED;
        try {
            use.accept(name);
            result = State.DONE;
        } catch (RuntimeException e) {
            LOG.warn(
                    "The changeover to {} has failed: {}",
                    TerminalText.line(name),
                    TerminalText.line(String.valueOf(e.getMessage())));
        } finally {
            synchronized (this) {
                state = result;
                if (result == State.FAILED) {
                    plc.recipe(0);
                }
            }
        }
    }

    synchronized State state() {
        return state;
    }
}
