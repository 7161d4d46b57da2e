package dev.shapeline.cli;

import static java.util.Objects.requireNonNull;

import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.geometry.Similarity;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.line.client.Conversation;
import dev.shapeline.line.client.Outcome;
import dev.shapeline.line.event.MatchEvent;
import dev.shapeline.render.text.AnswerPrinter;
import dev.shapeline.study.simulate.Conveyor;
import dev.shapeline.study.simulate.SimulatedCamera;
import dev.shapeline.study.simulate.Tally;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Feeds a simulated conveyor to a line, and prints the answers with a running tally against the truth. */
final class ConveyorRun extends PrintedOutcomes implements AutoCloseable {
    private static final int PARTS_BETWEEN_TALLIES = 20;
    private static final double RADIUS_MM = 25;

    private final Supplier<Conveyor.Part> conveyor;
    private final double zoom;
    private final Queue<Conveyor.Part> onBelt = new ConcurrentLinkedQueue<>();
    private final Tally tally = new Tally();

    /** {@code zoom} is the size of the conveyor's drawings over the true size of the parts. */
    ConveyorRun(Supplier<Conveyor.Part> conveyor, double zoom, AnswerPrinter printer) {
        super(printer);
        this.conveyor = conveyor;
        this.zoom = zoom;
    }

    /**
     * A belt of a user's entries, with some strangers. The simulated camera has one field of view, so they are zoomed to
     * fill it. None is flawed or flipped, because the simulator cannot know what the entries allow.
     */
    static ConveyorRun of(List<Shape> entries, AnswerPrinter printer) {
        double zoom = entries.stream()
                .filter(entry -> entry.mmPerUnit() != null)
                .mapToDouble(entry -> RADIUS_MM / radius(entry) / requireNonNull(entry.mmPerUnit()))
                .min()
                .orElse(1);
        List<Shape> drawings = new ArrayList<>();
        for (Shape entry : entries) {
            Double mmPerUnit = entry.mmPerUnit();
            double scale = mmPerUnit == null ? RADIUS_MM / radius(entry) : zoom * mmPerUnit;
            drawings.add(entry.moved(Similarity.of(scale, 0, 0, 0, false)));
        }
        Conveyor conveyor = new Conveyor(1, drawings);
        SplittableRandom random = new SplittableRandom(1);
        return new ConveyorRun(
                () -> conveyor.next(random.nextInt(10) == 0 ? Conveyor.Kind.STRANGE : Conveyor.Kind.GOOD),
                zoom,
                printer);
    }

    private static double radius(Shape shape) {
        Ring outline = shape.outline();
        Point centre = outline.centroid();
        return IntStream.range(0, outline.size())
                .mapToDouble(i -> centre.distance(outline.point(i)))
                .max()
                .orElseThrow();
    }

    /** Blocks until {@code count} parts have been sent, at {@code rate} a second, and answered. */
    void run(Conversation conversation, double rate, long count) {
        long start = System.nanoTime();
        for (long sent = 0; sent < count; sent++) {
            Conveyor.Part part = conveyor.get();
            LockSupport.parkNanos((long) (sent * 1e9 / rate) - (System.nanoTime() - start));
            onBelt.add(part);
            conversation.send(part.shape().withMmPerUnit(1 / SimulatedCamera.PIXELS_PER_MM / zoom));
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
            tally.add(part, event.answer());
            if (tally.parts() % PARTS_BETWEEN_TALLIES == 0) {
                idle();
                System.err.println(tally);
            }
        }
    }

    /** Prints the last tally. */
    @Override
    public void close() {
        if (tally.parts() % PARTS_BETWEEN_TALLIES != 0) {
            System.err.println(tally);
        }
    }
}
