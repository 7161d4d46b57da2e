package dev.shapeline.line.plant.plc;

import dev.shapeline.core.gallery.Recipes;
import dev.shapeline.support.TerminalText;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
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

    /** Those who ask for the changeover that is under way. Their number is kept only when it is done, so a crash cannot void it. */
    private final Set<Plc> asking = new HashSet<>();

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
        if (number != 0 && number == plc.recipe()) {
            noteRepeat(plc, number);
            return Optional.empty();
        }
        plc.recipe(0);
        asking.remove(plc);
        if (number == 0) {
            return Optional.empty();
        }
        if (state == State.BUSY) {
            if (number != requested) {
                return Optional.of(Refusal.BUSY);
            }
            asking.add(plc);
            return Optional.empty();
        }
        Recipes now = recipes.get();
        Optional<String> name = now.numbered(number);
        if (name.isEmpty()) {
            state = State.FAILED;
            return Optional.of(Refusal.UNKNOWN_NUMBER);
        }
        requested = number;
        asking.add(plc);
        if (name.get().equals(now.nameFor(null))) {
            end(State.DONE);
        } else {
            state = State.BUSY;
            Thread thread = new Thread(() -> change(name.get()), "changeover");
            thread.setDaemon(true);
            thread.start();
        }
        return Optional.empty();
    }

    /** The PLC may have meant it, so the log says once that the line is on another recipe. */
    private void noteRepeat(Plc plc, int number) {
        Recipes now = recipes.get();
        if (state != State.BUSY && !now.all().isEmpty() && now.number(now.nameFor(null)) != number && plc.overrule()) {
            LOG.warn(
                    "The PLC at {} repeats the recipe number {}, but the line has been changed over since, and stays so. To change back, the PLC must write 0 first",
                    plc.address(),
                    number);
        }
    }

    private void change(String name) {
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
            end(result);
        }
    }

    private synchronized void end(State result) {
        state = result;
        if (result == State.DONE) {
            asking.forEach(plc -> plc.recipe(requested));
        }
        asking.clear();
    }

    synchronized State state() {
        return state;
    }
}
