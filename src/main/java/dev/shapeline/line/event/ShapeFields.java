package dev.shapeline.line.event;

import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.shape.Frame;
import dev.shapeline.core.shape.Limits;
import dev.shapeline.core.shape.PixelGrid;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.Teaching;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.avro.io.Decoder;
import org.jspecify.annotations.Nullable;

/**
 * The fields that a contour and a gallery entry share. An instance collects those of one record. Memory follows the
 * bytes that are really there, never a length that they claim.
 */
final class ShapeFields {
    private double[] buffer = new double[1024];
    private String id = "";
    private @Nullable String label;
    private Ring outline = Ring.of();
    private final List<Ring> holes = new ArrayList<>();
    private @Nullable Double mmPerUnit;
    private @Nullable Frame frame;
    private @Nullable PixelGrid grid;
    private @Nullable String camera;
    private @Nullable String defect;
    private int points;

    void read(Schema.Field field, Decoder in) throws IOException {
        switch (field.name()) {
            case "id" -> id = in.readString();
            case "label" -> label = Fields.readString(in);
            case "camera" -> camera = Fields.readString(in);
            case "points" -> outline = readRing(in);
            case "holes" -> readHoles(in);
            case "mmPerUnit" -> mmPerUnit = Fields.readDouble(in);
            case "frame" -> {
                if (Fields.present(in)) {
                    Point size = Fields.readPair(Fields.optional(field), in);
                    frame = new Frame(size.x(), size.y());
                }
            }
            case "pixelGrid" -> {
                if (Fields.present(in)) {
                    Point sizes = Fields.readPair(Fields.optional(field), in);
                    grid = new PixelGrid(sizes.x(), sizes.y());
                }
            }
            default -> throw Fields.unmapped(field.name());
        }
    }

    Shape shape(Teaching teaching) {
        return new Shape(id, label, outline, holes, mmPerUnit, frame, grid, camera, Map.of(), teaching);
    }

    /** Why {@link #shape} lacks part of what was sent, or null when it is whole. */
    @Nullable
    String defect() {
        return defect;
    }

    private void readHoles(Decoder in) throws IOException {
        for (long block = in.readArrayStart(); block != 0; block = in.arrayNext()) {
            for (long i = 0; i < block; i++) {
                Ring hole = readRing(in);
                if (holes.size() < Limits.HOLES) {
                    holes.add(hole);
                } else {
                    defect = "the shape has more than " + Limits.HOLES + " holes";
                }
            }
        }
    }

    Ring readRing(Decoder in) throws IOException {
        int size = 0;
        for (long block = in.readArrayStart(); block != 0; block = in.arrayNext()) {
            for (long i = 0; i < block; i++) {
                if (2 * size == buffer.length) {
                    buffer = Arrays.copyOf(buffer, 2 * buffer.length);
                }
                if (readPoint(in, 2 * size) != 2) {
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
    private int readPoint(Decoder in, int at) throws IOException {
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

    static @Nullable Object get(Shape shape, String field) {
        Frame frame = shape.frame();
        PixelGrid grid = shape.grid();
        return switch (field) {
            case "id" -> shape.id();
            case "label" -> shape.label();
            case "camera" -> shape.camera();
            case "points" -> shape.outline();
            case "holes" -> shape.holes();
            case "mmPerUnit" -> shape.mmPerUnit();
            case "frame" ->
                frame == null ? null : (Named) Map.of("width", frame.width(), "height", frame.height())::get;
            case "pixelGrid" -> grid == null ? null : (Named) Map.of("step", grid.step(), "inset", grid.inset())::get;
            default -> throw Fields.unmapped(field);
        };
    }
}
