package dev.shapeline.formats;

/** A file that cannot be read as shapes. The message is one line that names the file, the place and the cause. */
public final class InputException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public InputException(String message) {
        super(message);
    }
}
