package dev.shapeline.cli;

import dev.shapeline.core.teach.Lesson;
import dev.shapeline.line.watch.unknown.GroupTeaching;
import dev.shapeline.support.TerminalText;

/** Warnings and failures on standard error: one line each, whatever users' text they quote. */
final class Messages {
    private Messages() {}

    static void warn(String warning) {
        System.err.println(line("warning: " + warning));
    }

    /** The flags that overrule a refusal, which itself names none since the page shows it too. */
    static String remedy(Exception failure) {
        if (failure instanceof Lesson.MisfitException) {
            return ". Nothing was taught: give --replace if it takes the place of the label's samples, or --add-sample if it joins them";
        }
        return failure instanceof GroupTeaching.Objection ? ". Nothing was taught; --force overrules this" : "";
    }

    static String line(String message) {
        return "shapeline: " + TerminalText.line(message);
    }
}
