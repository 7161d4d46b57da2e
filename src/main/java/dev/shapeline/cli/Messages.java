package dev.shapeline.cli;

import dev.shapeline.support.TerminalText;

/** Warnings and failures on standard error: one line each, whatever users' text they quote. */
final class Messages {
    private Messages() {}

    static void warn(String warning) {
        System.err.println(line("warning: " + warning));
    }

    static String line(String message) {
        return "shapeline: " + TerminalText.line(message);
    }
}
