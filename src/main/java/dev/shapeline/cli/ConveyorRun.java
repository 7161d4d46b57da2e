package dev.shapeline.cli;

import dev.shapeline.cluster.Conversation;
import dev.shapeline.report.AnswerPrinter;
import dev.shapeline.simulate.Conveyor;
import dev.shapeline.simulate.Tally;
import dev.shapeline.wire.DeadLetter;
import dev.shapeline.wire.MatchEvent;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.locks.LockSupport;

/** Feeds a simulated conveyor to a line, and prints the answers with a running tally against the truth. */
final class ConveyorRun extends PrintedOutcomes implements AutoCloseable {
    private static final int PARTS_BETWEEN_TALLIES = 20;

    private final Conveyor conveyor;
    private final Queue<Conveyor.Part> onBelt = new ConcurrentLinkedQueue<>();
    private final Tally tally = new Tally();

    ConveyorRun(Conveyor conveyor, AnswerPrinter printer) {
        super(printer);
        this.conveyor = conveyor;
    }

    /** Blocks until {@code count} parts have been sent, at {@code rate} a second, and answered. */
    void run(Conversation conversation, double rate, long count) {
        long start = System.nanoTime();
        for (long sent = 0; sent < count; sent++) {
            Conveyor.Part part = conveyor.next();
            LockSupport.parkNanos((long) (sent * 1e9 / rate) - (System.nanoTime() - start));
            onBelt.add(part);
            conversation.send(part.shape());
        }
        conversation.finish();
        requireAllAnswered();
    }

    @Override
    public void answer(MatchEvent event) {
        super.answer(event);
        tally.add(onBelt.remove(), event.answer());
        if (tally.parts() % PARTS_BETWEEN_TALLIES == 0) {
            idle();
            System.err.println(tally);
        }
    }

    @Override
    public void deadLetter(DeadLetter letter) {
        super.deadLetter(letter);
        onBelt.remove();
    }

    /** Prints the last tally. */
    @Override
    public void close() {
        if (tally.parts() % PARTS_BETWEEN_TALLIES != 0) {
            System.err.println(tally);
        }
    }
}
