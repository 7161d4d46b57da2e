package dev.shapeline.line.event;

import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.shape.Limits;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.avro.io.Decoder;
import org.jspecify.annotations.Nullable;

/**
 * The reading of one event. An outline goes straight into an array of doubles. Memory follows the bytes that are really
 * there, never a length that they claim, and what lies past a limit of {@link Limits} is left out.
 */
final class Decoding {
    private static final Map<String, Integer> LONGEST =
            Map.of("holes", Limits.HOLES, "measures", Limits.FEATURES, "zones", Limits.FEATURES);

    final Decoder in;
    private double[] buffer = {};
    private int points;
    private @Nullable String defect;

    Decoding(Decoder in) {
        this.in = in;
    }

    /** Why the event lacks part of what was sent, or null when it is whole. */
    @Nullable
    String defect() {
        return defect;
    }

    /** Reads the branch of an optional field; if true, its value follows. */
    boolean present() throws IOException {
        int branch = in.readIndex();
        if (branch == 0) {
            in.readNull();
        } else if (branch != 1) {
            throw new IOException("a union has no branch " + branch);
        }
        return branch == 1;
    }

    List<Object> list(String field, Mapping item) throws IOException {
        int most = LONGEST.getOrDefault(field, Integer.MAX_VALUE);
        List<Object> items = new ArrayList<>();
        for (long block = in.readArrayStart(); block != 0; block = in.arrayNext()) {
            for (long i = 0; i < block; i++) {
                Object next = item.reader().read(this);
                if (items.size() < most) {
                    items.add(next);
                } else {
                    defect = "the shape has more than " + most + " " + field;
                }
            }
        }
        return Collections.unmodifiableList(items);
    }

    Map<String, Object> map(String field, Mapping item) throws IOException {
        Map<String, Object> items = new LinkedHashMap<>();
        for (long block = in.readMapStart(); block != 0; block = in.mapNext()) {
            for (long i = 0; i < block; i++) {
                items.put(in.readString(), item.reader().read(this));
                if (items.size() > Limits.ATTRIBUTES && field.equals("attributes")) {
                    throw new IOException("more than " + Limits.ATTRIBUTES + " attributes");
                }
            }
        }
        return items;
    }

    Ring ring() throws IOException {
        int size = 0;
        for (long block = in.readArrayStart(); block != 0; block = in.arrayNext()) {
            for (long i = 0; i < block; i++) {
                if (2 * size == buffer.length) {
                    buffer = Arrays.copyOf(buffer, Math.max(2 * (int) Math.min(block, 512), 2 * buffer.length));
                }
                if (point(2 * size) != 2) {
                    defect = "a point is not a pair [x, y]";
                } else if (++points > Limits.POINTS) {
                    defect = "the shape has more than " + Limits.POINTS + " points";
                } else {
                    size++;
                }
            }
        }
        return Ring.ofPrefix(buffer, size);
    }

    /** Puts a point's first two coordinates in the buffer, and returns how many it had. */
    private int point(int at) throws IOException {
        int count = 0;
        for (long block = in.readArrayStart(); block != 0; block = in.arrayNext()) {
            for (long i = 0; i < block; i++, count++) {
                double coordinate = in.readDouble();
                if (count < 2) {
                    buffer[at + count] = coordinate;
                }
            }
        }
        return count;
    }
}
