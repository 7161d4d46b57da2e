package dev.shapeline.core.shape;

/** A shape that cannot be matched or taught. The message is for a line operator. */
public class UnusableShapeException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public UnusableShapeException(String reason) {
        super(reason, null, false, false);
    }
}
