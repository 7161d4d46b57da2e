package dev.shapeline.cli;

import dev.shapeline.line.client.Conversation;
import dev.shapeline.line.client.Outcome;
import dev.shapeline.line.event.MatchEvent;
import dev.shapeline.render.text.AnswerPrinter;
import dev.shapeline.study.simulate.Conveyor;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;

/** Feeds a simulated conveyor to a line, and prints the answers with a running tally against the truth. */
final class ConveyorRun extends TalliedOutcomes {
    private final Supplier<Conveyor.Part> conveyor;
    private final Queue<Conveyor.Part> onBelt = new ConcurrentLinkedQueue<>();

    ConveyorRun(Supplier<Conveyor.Part> conveyor, AnswerPrinter printer) {
        super(printer);
        this.conveyor = conveyor;
    }

    /** Blocks until {@code count} parts have been sent, at {@code rate} a second, and answered. */
    void run(Conversation conversation, double rate, long count) {
        long start = System.nanoTime();
        for (long sent = 0; sent < count; sent++) {
            Conveyor.Part part = conveyor.get();
            LockSupport.parkNanos((long) (sent * 1e9 / rate) - (System.nanoTime() - start));
            onBelt.add(part);
            conversation.send(part.shape());
        }
        conversation.finish();
        requireAllAnswered();
    }

    @Override
    public void accept(Outcome outcome) {
        super.accept(outcome);
        Conveyor.Part part = onBelt.remove();
        MatchEvent event = outcome.event();
        if (event != null) {
            count(part, event.answer());
        }
    }
}
