package dev.shapeline.input.source;

import dev.shapeline.support.TerminalText;

/** A file that cannot be read as shapes. The message is one line that names the file, the place and the cause. */
public final class InputException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final Kind kind;

    /** What is wrong with the input. */
    public enum Kind {
        MALFORMED,
        /** The file is about something else, such as notes, rather than a damaged shape file. */
        FOREIGN,
        TOO_LARGE
    }

    public InputException(String message) {
        this(message, Kind.MALFORMED);
    }

    InputException(String message, Kind kind) {
        super(TerminalText.line(message));
        this.kind = kind;
    }

    public Kind kind() {
        return kind;
    }
}
