package dev.shapeline.cli;

import static java.util.Objects.requireNonNullElse;

import dev.shapeline.cluster.Conversation;
import dev.shapeline.formats.InputException;
import dev.shapeline.report.AnswerPrinter;
import dev.shapeline.report.TerminalText;
import dev.shapeline.wire.DeadLetter;
import dev.shapeline.wire.MatchEvent;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Prints the answers of a conversation as they come, and remembers the contours that got a dead letter instead. */
class PrintedOutcomes implements Conversation.Listener {
    private final AnswerPrinter printer;
    private final AtomicLong unanswered = new AtomicLong();
    private volatile @Nullable DeadLetter first;

    PrintedOutcomes(AnswerPrinter printer) {
        this.printer = printer;
    }

    @Override
    public void answer(MatchEvent event) {
        printer.print(event.answer(), event.extras());
    }

    @Override
    public void deadLetter(DeadLetter letter) {
        if (unanswered.getAndIncrement() == 0) {
            first = letter;
        }
    }

    @Override
    public void idle() {
        printer.flush();
    }

    /** Sends files, and waits for every outcome. A bad input ends the sending, but what was sent is still answered. */
    final void converse(Conversation conversation, InputOptions input, List<Path> files) {
        try {
            input.queries(files, conversation::send);
        } catch (InputException e) {
            conversation.finish();
            throw e;
        }
        conversation.finish();
        requireAllAnswered();
    }

    final void requireAllAnswered() {
        DeadLetter letter = first;
        if (letter != null) {
            throw new IllegalStateException("%d got a dead letter instead of an answer, first %s at %s: %s"
                    .formatted(
                            unanswered.get(),
                            TerminalText.line(requireNonNullElse(letter.id(), "one")),
                            letter.source().place(),
                            TerminalText.line(letter.reason())));
        }
    }
}
