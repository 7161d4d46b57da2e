package dev.shapeline.input;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shapeline.core.camera.PhotoSettings;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.shape.ImageSize;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.input.source.ReadOptions;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads content as a file of some name, the way that commands do, and keeps the warnings. */
final class Reading {
    static final Ring ELL = Ring.of(0, 0, 60, 0, 60, 10, 20, 10, 20, 40, 0, 40);

    final List<String> warnings = new ArrayList<>();
    List<String> layers = List.of();

    @Nullable
    Path background;

    @Nullable
    ImageSize imageSize;

    boolean teaching;

    List<Shape> path(Path path) {
        List<Shape> shapes = new ArrayList<>();
        new ShapeFiles(
                        List.of(path),
                        new ReadOptions(
                                background, layers, PhotoSettings.AUTOMATIC, imageSize, teaching, warnings::add))
                .read(batch -> shapes.addAll(batch.shapes()));
        return shapes;
    }

    List<Shape> bytes(String name, byte[] content) {
        try {
            Path file = Files.createTempFile("shapeline", "-" + name);
            try {
                return path(Files.write(file, content));
            } finally {
                Files.delete(file);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    List<Shape> text(String name, String content) {
        return bytes(name, content.getBytes(StandardCharsets.UTF_8));
    }

    Shape one(String name, String content) {
        return only(text(name, content));
    }

    static Shape only(List<Shape> shapes) {
        if (shapes.size() != 1) {
            throw new AssertionError("expected one shape, but read " + shapes.size());
        }
        return shapes.get(0);
    }

    /** Requires a warning with this text, or none at all when it is empty. */
    void assertWarned(String text) {
        if (text.isEmpty()) {
            assertThat(warnings).isEmpty();
        } else {
            assertThat(warnings).anyMatch(warning -> warning.contains(text));
        }
    }

    /** Each shape's area, rounded, and its number of holes: "3121/1 200/0". */
    static String summary(List<Shape> shapes) {
        return shapes.stream()
                .map(shape -> Math.round(area(shape)) + "/" + shape.holes().size())
                .collect(Collectors.joining(" "));
    }

    /** Without the holes. */
    static double area(Shape shape) {
        return Math.abs(shape.outline().signedArea())
                - shape.holes().stream()
                        .mapToDouble(hole -> Math.abs(hole.signedArea()))
                        .sum();
    }
}
