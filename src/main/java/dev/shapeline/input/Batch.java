package dev.shapeline.input;

import dev.shapeline.core.shape.Shape;
import dev.shapeline.input.source.InputFile;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A piece of input, such as a line or a photo, whose parsing is put off so that any thread can do it.
 *
 * @param place the file and, where there is one, the line
 * @param bytes about how much memory it holds
 * @param record its text, if it is a line of JSON
 */
public record Batch(
        InputFile source,
        String place,
        long bytes,
        Supplier<List<Shape>> parser,
        @Nullable String record) {
    public Batch(InputFile source, String place, long bytes, Supplier<List<Shape>> parser) {
        this(source, place, bytes, parser, null);
    }

    /**
     * Parses. A shape without a label of its own takes its folder's.
     *
     * @throws InputException when the input is malformed
     */
    public List<Shape> shapes() {
        List<Shape> shapes = parser.get();
        return source.folderLabel() == null
                ? shapes
                : shapes.stream()
                        .map(shape -> shape.label() == null ? shape.withLabel(source.folderLabel()) : shape)
                        .toList();
    }
}
