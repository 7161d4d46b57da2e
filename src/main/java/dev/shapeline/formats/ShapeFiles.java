package dev.shapeline.formats;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.shapeline.geometry.Frame;
import dev.shapeline.geometry.Ring;
import dev.shapeline.geometry.Shape;
import dev.shapeline.geometry.Teaching;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.zip.GZIPInputStream;

/** Reads shape records. */
public final class ShapeFiles {
    private ShapeFiles() {}

    /** Hands over the shapes of a file one by one, without holding them. */
    public static void read(Path file, Consumer<Shape> sink) {
        try (InputStream raw = Files.newInputStream(file);
                InputStream in = file.toString().endsWith(".gz") ? new GZIPInputStream(raw) : raw;
                MappingIterator<JsonNode> records =
                        new ObjectMapper().readerFor(JsonNode.class).readValues(in)) {
            while (records.hasNextValue()) {
                JsonNode node = records.nextValue();
                List<Ring> holes = new ArrayList<>();
                node.path("holes").forEach(hole -> holes.add(ring(hole)));
                JsonNode frame = node.path("frame");
                sink.accept(new Shape(
                        node.path("id").asText(),
                        node.path("label").textValue(),
                        ring(node.path("points")),
                        holes,
                        node.has("mmPerUnit") ? node.path("mmPerUnit").asDouble() : null,
                        frame.isArray()
                                ? new Frame(
                                        frame.path(0).asDouble(), frame.path(1).asDouble())
                                : null,
                        Teaching.NONE.withTolerance(
                                node.has("tolerance") ? node.path("tolerance").asDouble() : null)));
            }
        } catch (IOException e) {
            throw new InputException(file + ": " + e.getMessage());
        }
    }

    private static Ring ring(JsonNode points) {
        double[] xy = new double[2 * points.size()];
        for (int i = 0; i < xy.length; i++) {
            xy[i] = points.path(i / 2).path(i % 2).asDouble();
        }
        return Ring.of(xy);
    }
}
