package dev.shapeline.line.event;

/** Bytes that are not the expected event, and never will be: trying again cannot help. */
public final class UndecodableException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public UndecodableException(String reason) {
        super(reason, null, false, false);
    }
}
