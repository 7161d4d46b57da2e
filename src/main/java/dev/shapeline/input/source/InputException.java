package dev.shapeline.input.source;

import dev.shapeline.support.TerminalText;

/** A file that cannot be read as shapes. The message is one line that names the file, the place and the cause. */
public final class InputException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final boolean foreign;

    public InputException(String message) {
        this(message, false);
    }

    /** {@code foreign}: whether the file is about something else, such as notes, rather than a damaged shape file. */
    InputException(String message, boolean foreign) {
        super(TerminalText.line(message));
        this.foreign = foreign;
    }

    public boolean foreign() {
        return foreign;
    }
}
