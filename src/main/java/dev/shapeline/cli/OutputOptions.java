package dev.shapeline.cli;

import dev.shapeline.render.text.AnswerPrinter;
import picocli.CommandLine.Option;

/** The flags of every command that prints answers. */
final class OutputOptions {
    @Option(names = "--format", description = "table (default) or jsonl.")
    private AnswerPrinter.Format format = AnswerPrinter.Format.TABLE;

    AnswerPrinter.Format format() {
        return format;
    }

    /** A printer on standard output. It may buffer: flush it when a reader is waiting, and at the end. */
    AnswerPrinter printer() {
        return new AnswerPrinter(format, System.out);
    }
}
