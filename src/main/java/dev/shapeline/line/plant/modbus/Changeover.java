package dev.shapeline.line.plant.modbus;

import com.digitalpetri.modbus.ExceptionCode;
import dev.shapeline.core.gallery.Recipes;
import dev.shapeline.support.TerminalText;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Changes the line over to the recipe that a PLC names by its number. No method blocks. */
final class Changeover {
    private static final Logger LOG = LoggerFactory.getLogger(Changeover.class);

    private final Supplier<Recipes> recipes;
    private final Consumer<String> use;
    private State state = State.DONE;
    private int requested;

    /** How the last request went, with its code in the register. */
    enum State {
        DONE(0),
        BUSY(1),
        FAILED(2);

        private final int code;

        State(int code) {
            this.code = code;
        }

        int code() {
            return code;
        }
    }

    /** {@code use} puts a recipe in use, and returns once this instance decides with it. */
    Changeover(Supplier<Recipes> recipes, Consumer<String> use) {
        this.recipes = recipes;
        this.use = use;
    }

    /** Begins a changeover unless that recipe is in use, or says why not. A PLC may write the same number every cycle. */
    synchronized Optional<ExceptionCode> request(int number) {
        if (state == State.BUSY) {
            return number == requested ? Optional.empty() : Optional.of(ExceptionCode.SLAVE_DEVICE_BUSY);
        }
        Recipes now = recipes.get();
        Optional<String> name = now.numbered(number);
        if (name.isEmpty()) {
            state = State.FAILED;
            return Optional.of(ExceptionCode.ILLEGAL_DATA_VALUE);
        }
        requested = number;
        state = name.get().equals(now.nameFor(null)) ? State.DONE : State.BUSY;
        if (state == State.BUSY) {
            Thread thread = new Thread(() -> change(name.get()), "changeover");
            thread.setDaemon(true);
            thread.start();
        }
        return Optional.empty();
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
            synchronized (this) {
                state = result;
            }
        }
    }

    synchronized State state() {
        return state;
    }
}
