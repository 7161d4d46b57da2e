package dev.shapeline.cli;

import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.render.text.AnswerPrinter;
import dev.shapeline.study.simulate.Conveyor;
import dev.shapeline.study.simulate.Tally;

/** Prints the outcomes of simulated parts, with a running tally against the truth. */
abstract class TalliedOutcomes extends PrintedOutcomes implements AutoCloseable {
    private static final int PARTS_BETWEEN_TALLIES = 20;

    private final Tally tally = new Tally();

    TalliedOutcomes(AnswerPrinter printer) {
        super(printer);
    }

    final void count(Conveyor.Part part, Answer answer) {
        tally.add(part, answer);
        if (tally.parts() % PARTS_BETWEEN_TALLIES == 0) {
            idle();
            System.err.println(tally);
        }
    }

    /** Prints the last tally. */
    @Override
    public final void close() {
        if (tally.parts() % PARTS_BETWEEN_TALLIES != 0) {
            System.err.println(tally);
        }
    }
}
