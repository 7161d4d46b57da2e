package dev.shapeline.line.kafka;

import static java.util.Objects.requireNonNullElse;

import dev.shapeline.support.TerminalText;
import java.util.stream.Stream;

/** Kafka did not do what was asked. The message is one line for the user. */
public final class ClusterException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public ClusterException(String message) {
        super(TerminalText.line(message));
    }

    /** Says what failed, followed by the message of the deepest cause. */
    public ClusterException(String what, Throwable failure) {
        super(TerminalText.line(what + ": " + rootMessage(failure)), failure);
    }

    /** Whether Kafka's reply was an error of this kind. */
    public boolean isFor(Class<? extends Exception> error) {
        Throwable wrapper = getCause();
        return wrapper != null && error.isInstance(wrapper.getCause());
    }

    private static String rootMessage(Throwable failure) {
        Throwable cause = failure.getCause();
        if (cause != null) {
            return rootMessage(cause);
        }
        // This parser quotes the word that it stumbled on, which is often part of a password.
        boolean fromJaas = Stream.of(failure.getStackTrace())
                .anyMatch(at -> at.getClassName().endsWith(".JaasConfig"));
        return fromJaas
                ? "kafka.sasl.jaas.config does not parse"
                : requireNonNullElse(failure.getMessage(), failure.toString());
    }
}
