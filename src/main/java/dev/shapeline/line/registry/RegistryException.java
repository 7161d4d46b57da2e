package dev.shapeline.line.registry;

import dev.shapeline.support.TerminalText;

/** The schema registry did not give what was asked. This says nothing about the record at hand. */
public final class RegistryException extends RuntimeException {
    private static final long serialVersionUID = 1;

    RegistryException(String message) {
        super(TerminalText.line(message));
    }
}
