package dev.shapeline.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shapeline.core.gallery.GalleryEvent;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.geometry.Similarity;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.line.event.Codecs;
import dev.shapeline.line.event.EventWriter;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Small shapes and events, and the bytes that faulty senders produce. */
public final class Samples {
    public static final Shape ELL = Shape.of("ell-1", "ell", Ring.of(0, 0, 60, 0, 60, 10, 20, 10, 20, 40, 0, 40));
    public static final Shape WEDGE = Shape.of("wedge-1", "wedge", Ring.of(0, 0, 70, 0, 10, 25));

    private Samples() {}

    /** A drawing as a query: turned, moved and without its label. */
    public static Shape seen(Shape drawing, String id) {
        return drawing.moved(Similarity.of(1.5, Math.floorMod(id.hashCode(), 360), 200, 100, false))
                .withId(id)
                .withLabel(null);
    }

    /** Queries named PREFIX0, PREFIX1, ..., of {@link #ELL} and {@link #WEDGE} in turn. */
    public static List<Shape> queries(String prefix, int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> triggered(seen(i % 2 == 0 ? ELL : WEDGE, prefix + i)))
                .toList();
    }

    /** With its id as its trigger, so that it can go to any partition. */
    public static Shape triggered(Shape shape) {
        return shape.withCapture(shape.capture().withTrigger(shape.id()));
    }

    public static Shape atAnySize(Shape entry) {
        return entry.withTeaching(entry.teaching().withAnySize(true));
    }

    public static Shape notANumber(String id) {
        return Shape.of(id, "nan", Ring.of(0, 0, 10, Double.NaN, 0, 10));
    }

    public static GalleryEvent teach(Shape entry) {
        return new GalleryEvent(new GalleryEvent.Teach(entry), null, null);
    }

    /** Values that are no event: JSON, stray bytes, null, one cut short, and lengths near 2^31. */
    public static List<byte @Nullable []> undecodable(EventWriter<?> writer) {
        // Everything before the points: an id and no label, after the action and the branch in a gallery event.
        String lead = (writer.codec().equals(Codecs.GALLERY) ? "0202" : "") + "027800";
        String header = "00" + HexFormat.of().toHexDigits(writer.schemaId());
        return Arrays.asList(
                "{\"id\": \"a\", \"points\": [[0, 0], [1, 0], [0, 1]]}".getBytes(UTF_8),
                new byte[] {0, 1, 2},
                null,
                HexFormat.of().parseHex((writer.codec().equals(Codecs.GALLERY) ? header : "00000f4240") + lead + "00"),
                HexFormat.of().parseHex(header + lead + "8080808010"),
                HexFormat.of().parseHex(header + lead + "e0ffffff0f"),
                HexFormat.of().parseHex(header + lead.substring(0, lead.length() - 6) + "e0ffffff0f"));
    }
}
