package dev.shapeline.cli;

import static java.util.Objects.requireNonNull;

import dev.shapeline.core.camera.Camera;
import dev.shapeline.core.descriptor.Specimen;
import dev.shapeline.core.gauge.MeasureProposals;
import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.shape.Measure;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.teach.Stated;
import dev.shapeline.input.GalleryInput;
import dev.shapeline.input.source.InputFile;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The rows of {@code gallery check} about measures: proposals for labels that have none, and entries that fail their own. */
final class MeasureAdvice {
    /** Proposing takes some 50 ms a label, and nobody reads more rows than this. */
    private static final int MOST_LABELS = 100;
    /** The id of an entry on the line is all that is left of its file. */
    private static final Pattern FROM_DXF = Pattern.compile("(?i).*\\.dxf(\\.gz)?(#.*)?");

    /** {@code measures} are those that are proposed, as a shape record has them. */
    record Row(String kind, String label, String message, List<Map<String, Object>> measures) {}

    /** For each id, the way from the entry's coordinates back to its file's. */
    private final Map<String, UnaryOperator<Point>> toFile = new HashMap<>();

    /** The same input, which tells this advice how each label's first sample was read. */
    GalleryInput watching(GalleryInput input) {
        GalleryInput.Wishes user = input.user();
        return new GalleryInput(
                input.input(),
                new GalleryInput.Wishes() {
                    @Override
                    public Stated stated() {
                        return user.stated();
                    }

                    @Override
                    public Shape toFirst(InputFile file, Shape shape) {
                        Camera camera = shape.camera() == null
                                ? null
                                : input.input().cameras().get(shape.camera());
                        toFile.put(
                                shape.id(),
                                camera == null
                                        ? point -> MeasureOptions.read(point, file.hasYUp())
                                        : point -> tenths(camera.toPixels(point)));
                        return user.toFirst(file, shape);
                    }

                    @Override
                    public Shape toFirstCorrected(Shape shape) {
                        return user.toFirstCorrected(shape);
                    }

                    @Override
                    public void show(List<Shape> taught) {
                        user.show(taught);
                    }
                },
                input.threads());
    }

    List<Row> rows(List<Specimen> entries) {
        Collection<List<Specimen>> labels = entries.stream()
                .collect(Collectors.groupingBy(Specimen::label, LinkedHashMap::new, Collectors.toList()))
                .values();
        List<Specimen> unmeasured = labels.stream()
                .filter(samples -> samples.stream().noneMatch(MeasureAdvice::isMeasured))
                .map(samples -> samples.get(0))
                .toList();
        if (unmeasured.size() > MOST_LABELS) {
            System.err.println("Measures are proposed for the first " + MOST_LABELS + " labels only.");
        }
        return Stream.concat(
                        entries.stream().filter(MeasureAdvice::isMeasured).flatMap(MeasureAdvice::ownFailures),
                        unmeasured.stream().limit(MOST_LABELS).flatMap(this::proposal))
                .toList();
    }

    private static boolean isMeasured(Specimen entry) {
        return !entry.shape().teaching().measures().isEmpty();
    }

    private static Stream<Row> ownFailures(Specimen entry) {
        return requireNonNull(entry.gauge()).nominal().stream()
                .filter(own -> !own.ok())
                .map(own -> new Row(
                        "OWN_LIMITS",
                        entry.label(),
                        String.format(
                                Locale.ROOT,
                                "%s: %s is %.3f on the entry itself, which is outside its limits",
                                entry.label(),
                                own.name(),
                                own.value()),
                        List.of()));
    }

    private Stream<Row> proposal(Specimen entry) {
        UnaryOperator<Point> back = toFile.getOrDefault(
                entry.id(),
                point -> MeasureOptions.read(point, FROM_DXF.matcher(entry.id()).matches()));
        List<Measure> measures = MeasureProposals.of(entry.shape(), entry.silhouette());
        String flags = measures.stream()
                .map(measure -> MeasureOptions.flag(measure, back))
                .collect(Collectors.joining(" "));
        Row proposed = new Row(
                "MEASURES",
                entry.label(),
                entry.label() + ": " + flags,
                measures.stream().map(MeasureAdvice::fields).toList());
        return measures.isEmpty()
                ? Stream.empty()
                : Stream.concat(
                        Stream.of(proposed),
                        MeasureProposals.standardThread(entry.shape(), entry.silhouette()).stream()
                                .map(thread -> new Row(
                                        "THREAD", entry.label(), entry.label() + ": --thread " + thread, List.of())));
    }

    private static Map<String, Object> fields(Measure measure) {
        Map<String, Object> fields = new TreeMap<>(Map.of(
                "name",
                measure.name(),
                "kind",
                measure.kind().word(),
                "at",
                measure.at().stream()
                        .map(point -> List.of(point.x(), point.y()))
                        .toList(),
                "max",
                requireNonNull(measure.max())));
        if (measure.min() != null) {
            fields.put("min", measure.min());
        }
        return fields;
    }

    private static Point tenths(Point pixel) {
        return new Point(Math.rint(10 * pixel.x()) / 10, Math.rint(10 * pixel.y()) / 10);
    }
}
