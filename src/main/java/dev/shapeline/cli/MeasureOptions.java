package dev.shapeline.cli;

import dev.shapeline.core.gauge.MeasureProposals;
import dev.shapeline.core.gauge.MetricThread;
import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.shape.Measure;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.Silhouette;
import dev.shapeline.core.shape.Teaching;
import dev.shapeline.core.shape.Zone;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The flags that give an entry its measures and zones, in the coordinates of its file. */
final class MeasureOptions {
    private static final String NUMBER = "[-+]?(?:\\d+(?:\\.\\d+)?|\\.\\d+)(?:[eE][-+]?\\d{1,2})?";
    private static final String POINT = NUMBER + "," + NUMBER;
    private static final Pattern MEASURE = Pattern.compile(
            "([^:]+):([-A-Za-z]+):(%s(?::%<s)?)(?::(%s)?\\.\\.(?!\\.)(%<s)?)?".formatted(POINT, NUMBER));

    @Option(
            names = "--measure",
            paramLabel = "NAME:KIND:X,Y[:X,Y][:MIN..MAX]",
            converter = MeasureText.class,
            description =
                    "Gauge a diameter, distance, angle, pitch or other kind, as in bore:diameter:4,0:7.92..8.08. Repeat for more; gallery check proposes some.")
    private List<Measure> measures = new ArrayList<>();

    @Option(
            names = "--zone",
            paramLabel = "X,Y:X,Y[:X,Y...]:T",
            converter = ZoneText.class,
            description = "Another tolerance T, or the word ignore, inside a polygon or the box between two corners.")
    private List<Zone> zones = new ArrayList<>();

    @Option(
            names = "--thread",
            paramLabel = "M6x1-6g",
            converter = ThreadText.class,
            description = "Find the screw's thread, and hold its pitch and diameters to the limits of ISO 965.")
    private @Nullable MetricThread thread;

    /** The thread's measures replace the shape's own of those names, but not those that flags give. */
    Shape withThread(Shape shape) {
        if (thread == null) {
            return shape;
        }
        List<Measure> found = MeasureProposals.thread(shape, Silhouette.of(shape), thread);
        Teaching own = shape.teaching();
        return shape.withTeaching(own.withMeasures(
                replaced(own.measures(), without(found, measures).toList())));
    }

    private static List<Measure> replaced(List<Measure> old, List<Measure> given) {
        return Stream.concat(without(old, given), given.stream()).toList();
    }

    private static Stream<Measure> without(List<Measure> all, List<Measure> named) {
        return all.stream()
                .filter(one -> named.stream().noneMatch(other -> other.name().equals(one.name())));
    }

    /** A measure replaces the shape's own of that name, and zones are added to its own. */
    Shape apply(boolean yUp, Shape shape) {
        Teaching own = shape.teaching();
        Teaching flags = Teaching.NONE.withMeasures(measures).withZones(zones).mapped(point -> read(point, yUp));
        return shape.withTeaching(own.withMeasures(replaced(own.measures(), flags.measures()))
                .withZones(Stream.concat(own.zones().stream(), flags.zones().stream())
                        .toList()));
    }

    /** The flag that gives this measure, with its points mapped into the file. Its name must need no quoting. */
    static String flag(Measure measure, UnaryOperator<Point> toFile) {
        String points = measure.at().stream()
                .map(toFile)
                .map(point -> plain(point.x()) + "," + plain(point.y()))
                .collect(Collectors.joining(":"));
        return "--measure %s:%s:%s:%s..%s"
                .formatted(measure.name(), measure.kind().word(), points, plain(measure.min()), plain(measure.max()));
    }

    /** From a file's coordinates to a shape's, and back. */
    static Point read(Point point, boolean yUp) {
        return yUp ? new Point(point.x(), -point.y()) : point;
    }

    private static String plain(@Nullable Double value) {
        return value == null
                ? ""
                : BigDecimal.valueOf(value).stripTrailingZeros().toPlainString();
    }

    private static double[] numbers(String points) {
        return Stream.of(points.split("[,:]", -1))
                .mapToDouble(Double::parseDouble)
                .toArray();
    }

    static final class MeasureText implements ITypeConverter<Measure> {
        @Override
        public Measure convert(String text) {
            Matcher parts = MEASURE.matcher(text.strip());
            if (!parts.matches()) {
                throw new TypeConversionException(
                        "'" + text
                                + "' is not a measure such as bore:diameter:4,0:7.92..8.08, pitch:distance:0,0:24,2:24.. or bevel:angle:12,8:30,4");
            }
            Ring at = Ring.of(numbers(parts.group(3)));
            return new Measure(
                    parts.group(1),
                    Measure.Kind.of(parts.group(2))
                            .orElseThrow(() -> new TypeConversionException("'" + text
                                    + "' is not a measure: its kind must be one of " + Measure.Kind.words())),
                    IntStream.range(0, at.size()).mapToObj(at::point).toList(),
                    limit(parts.group(4)),
                    limit(parts.group(5)));
        }

        private static @Nullable Double limit(@Nullable String text) {
            return text == null ? null : Double.valueOf(text);
        }
    }

    static final class ThreadText implements ITypeConverter<MetricThread> {
        @Override
        public MetricThread convert(String text) {
            try {
                return MetricThread.parse(text);
            } catch (IllegalArgumentException e) {
                throw new TypeConversionException(e.getMessage());
            }
        }
    }

    static final class ZoneText implements ITypeConverter<Zone> {
        @Override
        public Zone convert(String text) {
            List<String> parts = List.of(text.strip().split(":", -1));
            List<String> points = parts.subList(0, parts.size() - 1);
            String rule = parts.get(parts.size() - 1);
            boolean ignore = rule.equalsIgnoreCase("ignore");
            if (points.size() < 2
                    || !points.stream().allMatch(point -> point.matches(POINT))
                    || !(ignore || rule.matches(NUMBER))) {
                throw new TypeConversionException(
                        "'" + text + "' is not a zone such as 5,20:15,30:0.05 or 55,-5:70,-5:70,15:ignore");
            }
            double[] xy = numbers(String.join(":", points));
            return new Zone(
                    points.size() > 2 ? Ring.of(xy) : Ring.of(xy[0], xy[1], xy[2], xy[1], xy[2], xy[3], xy[0], xy[3]),
                    ignore ? null : Double.valueOf(rule));
        }
    }
}
