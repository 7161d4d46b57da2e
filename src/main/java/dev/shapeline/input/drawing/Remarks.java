package dev.shapeline.input.drawing;

import dev.shapeline.core.geometry.Point;
import dev.shapeline.input.source.InputException;
import dev.shapeline.input.source.InputFile;
import dev.shapeline.input.source.Jts;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;

/** The errors and warnings about one drawing, with places as its author sees them. Each kind of guess is told once. */
final class Remarks {
    private static final int LAYERS_NAMED = 12;

    private final InputFile source;
    private final Consumer<String> warnings;
    private final Set<String> layers = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    private final Map<String, List<Point>> guesses = new LinkedHashMap<>();

    Remarks(InputFile source, Consumer<String> warnings) {
        this.source = source;
        this.warnings = warnings;
    }

    void hasLayer(String layer) {
        layers.add(layer);
    }

    /** {@code text} has a %s for the place. */
    void guess(String text, Point place) {
        guesses.computeIfAbsent(text, key -> new ArrayList<>()).add(place);
    }

    void tellGuesses() {
        guesses.forEach((text, places) -> warn(text.replace(
                "%s", position(places.get(0)) + (places.size() > 1 ? " (and " + (places.size() - 1) + " more)" : ""))));
    }

    void warn(String warning) {
        warnings.accept(source.name() + ": " + warning);
    }

    /** With the layers to choose from, if there are several. */
    InputException error(String cause) {
        return source.error(cause + (layers.size() > 1 ? "; --layer chooses what is read" + layerList() : ""));
    }

    InputException overlap(Point place) {
        return error("two outlines overlap near " + position(place));
    }

    String position(Point point) {
        return "(" + Jts.text(point.x()) + ", " + Jts.text(source.hasYUp() ? -point.y() : point.y()) + ")";
    }

    String layerList() {
        List<String> named = layers.stream().limit(LAYERS_NAMED).toList();
        return layers.isEmpty()
                ? ""
                : " (layers: " + String.join(", ", named) + (layers.size() > named.size() ? ", ...)" : ")");
    }
}
