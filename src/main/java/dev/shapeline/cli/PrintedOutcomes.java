package dev.shapeline.cli;

import static java.util.Objects.requireNonNullElse;

import dev.shapeline.input.source.InputException;
import dev.shapeline.line.client.Conversation;
import dev.shapeline.line.client.Outcome;
import dev.shapeline.line.event.DeadLetter;
import dev.shapeline.line.event.MatchEvent;
import dev.shapeline.render.text.AnswerPrinter;
import dev.shapeline.support.TerminalText;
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
    public void accept(Outcome outcome) {
        MatchEvent event = outcome.event();
        if (event != null) {
            printer.print(event.answer(), event.extras());
        } else if (unanswered.getAndIncrement() == 0) {
            first = outcome.letter();
        }
    }

    @Override
    public void idle() {
        printer.flush();
    }

    @Override
    public void undecided(long count) {
        Messages.warn(
                "no decision came for " + count + " of the parts: the line may have decided them by earlier frames");
    }

    /** Sends files, and waits for every outcome. A bad input ends the sending, but what was sent is still answered. */
    final void converse(Conversation conversation, InputOptions input, List<Path> files) {
        try {
            input.shapes().each(files, conversation::send);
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
