package dev.shapeline.line.event;

import dev.shapeline.core.gallery.GalleryEvent;
import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.inspect.Correspondence;
import dev.shapeline.core.inspect.Deviation;
import dev.shapeline.core.inspect.Fit;
import dev.shapeline.core.inspect.Pose;
import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.match.answer.Candidate;
import dev.shapeline.core.match.answer.Verdict;
import dev.shapeline.core.shape.Capture;
import dev.shapeline.core.shape.ImageSize;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.Teaching;
import dev.shapeline.line.registry.Registry;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/** One event of each kind with every field set. The stored samples of version 1 hold exactly these. */
final class FullEvents {
    static final Instant TIME = Instant.parse("2026-03-01T06:00:00.123456Z");
    static final Source SOURCE = new Source("line-contours", 2, 4_000_000_000L);
    static final Shape SHAPE = new Shape(
            "Pärt 7",
            "bracket",
            Ring.of(0.1, 0.2, 60, 0, 60, 40, 0, 40),
            List.of(Ring.of(5, 5, 9, 5, 5, 9)),
            0.083,
            new ImageSize(640, 480),
            null,
            null,
            Capture.NONE,
            Teaching.NONE);
    static final Contour CONTOUR = Contour.of(SHAPE.withCapture(new Capture(TIME, Map.of("trigger", "81"))), 12);
    static final GalleryEvent GALLERY = new GalleryEvent(
            new GalleryEvent.Teach(SHAPE.withTeaching(new Teaching(0.3, true, "bracket-left", new Point(7, 8)))),
            new GalleryEvent.Batch("b", 1, 2, 40L),
            "new drawing");
    static final MatchEvent MATCH = MatchEvent.of(
            new Answer(
                    "Pärt 7",
                    Verdict.OUT_OF_TOLERANCE,
                    "bracket",
                    null,
                    "a burr",
                    List.of(new Candidate("b1", "bracket", 0.1), new Candidate("b2", "bracket", 0.2)),
                    new Candidate("l1", "lever", 0.7),
                    new Fit(
                            new Pose(1.5, 30.25, -4, 5, true, 2),
                            new Deviation(0.9, 0.1, 11, 12),
                            List.of(new Correspondence(1, 2, 3, 4), new Correspondence(5, 6, 7, 8)),
                            0.3,
                            0.97,
                            new Point(13, 14),
                            false,
                            List.of(),
                            List.of(),
                            null),
                    1),
            CONTOUR,
            SOURCE,
            12,
            "profile=parts top=3");
    static final DeadLetter DEAD_LETTER = new DeadLetter(
            SOURCE,
            DeadLetter.Cause.FAILED,
            "why",
            "Pärt 7",
            Map.of("trigger", "81"),
            ByteBuffer.wrap(new byte[] {1, 2}),
            true);

    /** An event with its codec and the stem of its files. */
    record Kind<T>(String name, Codec<T> codec, T event) {
        byte[] write(Registry registry) {
            return EventWriter.of(codec, name, registry).write(event);
        }

        @Override
        public String toString() {
            return name;
        }
    }

    private FullEvents() {}

    static List<Kind<?>> kinds() {
        return List.of(
                new Kind<>("contour", Codecs.CONTOUR, CONTOUR),
                new Kind<>("gallery-event", Codecs.GALLERY, GALLERY),
                new Kind<>("match", Codecs.MATCH, MATCH),
                new Kind<>("dead-letter", Codecs.DEAD_LETTER, DEAD_LETTER));
    }
}
