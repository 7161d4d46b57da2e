package dev.shapeline.study.evaluate;

import static java.util.Objects.requireNonNullElse;

import dev.shapeline.core.control.Summary;
import dev.shapeline.core.geometry.Point;
import dev.shapeline.support.Quantile;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ejml.simple.SimpleMatrix;
import org.jspecify.annotations.Nullable;

/**
 * Looks for what the false rejects have in common that a camera explains. A pattern is reported when it stands well out
 * of the scatter between parts, and is large enough to use up much of a tolerance. Accepted parts count too: the rejects
 * alone would be a selection of the extremes. Use it from one thread at a time.
 */
final class Optics {
    /** The first so many parts are kept, and as many more false rejects. */
    private static final int KEPT = 300;

    private static final int FEWEST_REJECTS = 3;
    /** Four terms are fitted over the image. */
    private static final int FEWEST_PLACES = 12;
    /** The places must reach this share of the image's diagonal from their middle, which those of centred crops do not. */
    private static final double LEAST_REACH = 0.05;
    /** No lens or tilt that still lets parts be recognised changes their size by more. */
    private static final double MOST_UNEVEN = 0.5;
    /** How many standard errors make a pattern: several are tried, on errors that are not quite Gaussian. */
    private static final double CERTAIN = 5;
    /** A pattern matters when it moves an edge by this share of the tolerance. */
    private static final double MATTERS = 0.3;
    /** A part that no affine map brings within this share of its radius, or this many medians, has a fault of its own. */
    private static final double MOST_MISFIT = 0.04;

    private static final double MISFIT_MEDIANS = 3;
    /** Parts lie one way when the mean of their doubled bearings is this long. */
    private static final double ALIGNED = 0.9;

    private static final String CALIBRATE =
            "Run calibrate --board, or calibrate --points, and use the result with --camera.";

    enum Pattern {
        STRETCH,
        SCALE,
        TILT,
        LENS,
        TRACING
    }

    /** {@code size} is a share: 0.02 for parts that look 2% too long or too large. */
    record Finding(Pattern pattern, double size, String message) {}

    private record Part(Observation seen, Distortion distortion) {}

    private final List<Observation> kept = new ArrayList<>();
    private final TracingFaults tracing = new TracingFaults();
    private int rejects;
    private @Nullable List<Finding> findings;

    void add(Observation seen) {
        tracing.add(seen);
        if (seen.firstRight() && !Double.isNaN(seen.strain()) && (seen.accepted() ? kept.size() : rejects) < KEPT) {
            kept.add(seen);
            rejects += seen.accepted() ? 0 : 1;
            findings = null;
        }
    }

    List<Finding> findings() {
        if (findings == null) {
            findings = rejects < FEWEST_REJECTS ? List.of() : diagnose();
        }
        return Stream.concat(findings.stream(), tracing.finding().stream()).toList();
    }

    private List<Finding> diagnose() {
        List<Part> all = kept.stream()
                .flatMap(seen -> Stream.ofNullable(Distortion.of(seen)).map(one -> new Part(seen, one)))
                .toList();
        double misfit = Math.min(
                MOST_MISFIT,
                MISFIT_MEDIANS
                        * median(all.stream()
                                .filter(part -> !part.seen.accepted())
                                .mapToDouble(part -> part.distortion.misfit())));
        List<Part> parts =
                all.stream().filter(part -> part.distortion.misfit() <= misfit).toList();

        double least = MATTERS
                * median(parts.stream()
                        .filter(part -> !part.seen.accepted())
                        .mapToDouble(part -> part.distortion.allowed()));
        // Each camera has optics of its own.
        Map<String, List<Part>> cameras = parts.stream()
                .collect(Collectors.groupingBy(
                        part -> requireNonNullElse(part.seen.query().camera(), ""), TreeMap::new, Collectors.toList()));
        List<Finding> found = new ArrayList<>();
        cameras.values()
                .removeIf(seen ->
                        seen.stream().filter(part -> !part.seen.accepted()).count() < FEWEST_REJECTS);
        cameras.forEach((camera, seen) -> {
            Optional<Finding> uneven = overTheImage(seen, least);
            String whose = camera.isEmpty() ? "Optics: " : "Optics, although camera " + camera + " corrects them: ";
            Stream.of(uneven, stretch(seen, least, uneven.isEmpty()), scale(seen, least, uneven.isEmpty()))
                    .flatMap(Optional::stream)
                    .forEach(one -> found.add(new Finding(one.pattern, one.size, whose + one.message)));
        });
        return found;
    }

    private static Optional<Finding> stretch(List<Part> parts, double least, boolean even) {
        CommonStretch common =
                CommonStretch.of(parts.stream().map(Part::distortion).toList());
        Point stretch = common.stretch();
        double size = Math.hypot(stretch.x(), stretch.y());
        if (!(size >= least && common.certainty() >= CERTAIN)) {
            return Optional.empty();
        }
        long bearing = Math.floorMod(Math.round(Math.toDegrees(StrictMath.atan2(stretch.y(), stretch.x())) / 2), 180L);
        boolean alongAnAxis = Math.abs(Math.IEEEremainder((double) bearing, 90)) <= 3;
        double share = StrictMath.expm1(2 * size);
        String way = alongAnAxis
                ? (Math.abs(bearing - 90) <= 3 ? "along y" : "along x")
                : "at " + bearing + " degrees from x";
        return Optional.of(new Finding(
                Pattern.STRETCH,
                share,
                "parts look stretched by " + percent(share) + " " + way + " in the image. "
                        + (alongAnAxis && even
                                ? "The pixels are not square, a line camera is out of step with the belt, or the camera is tilted. Run calibrate --disc on a photo of a round part, and use the result with --camera."
                                : "The camera is tilted, or its pixels are not square. " + CALIBRATE)
                        + (lieOneWay(parts)
                                ? " All lay the same way, so first turn one: the parts themselves may be too long."
                                : "")));
    }

    private static Optional<Finding> scale(List<Part> all, double least, boolean even) {
        List<Part> parts = all.stream().filter(part -> part.distortion.sized()).toList();
        Summary scale = summary(parts, part -> part.distortion.scale());
        if (!even || !(Math.abs(scale.mean()) >= Math.max(least, CERTAIN * error(scale)))) {
            return Optional.empty();
        }
        double share = StrictMath.expm1(scale.mean());
        boolean oneLabel =
                parts.stream().map(part -> part.seen.truth()).distinct().count() == 1;
        boolean inMm = parts.stream()
                .map(part -> part.seen.entry())
                .allMatch(entry -> entry != null && entry.mmPerUnit() != null);
        String remedy = inMm
                ? String.format(
                        Locale.ROOT,
                        "The scale is off, or their edges lie at another height than it was taken at. Multiply mmPerUnit by %.4f, or run calibrate.",
                        1 / (1 + share))
                : "Sizes are compared in pixels, and the camera's distance, zoom or resolution is not what it was for the samples. Set it back, or teach the labels again with --replace.";
        return Optional.of(new Finding(
                Pattern.SCALE,
                share,
                String.format(
                        Locale.ROOT,
                        "parts look %s too %s. %s%s",
                        percent(share),
                        share > 0 ? "large" : "small",
                        remedy,
                        oneLabel
                                ? " All have one label, so first measure one: the parts themselves may be off."
                                : "")));
    }

    /** Fits the parts' sizes with a slope across the image and a bowl about its middle. */
    private static Optional<Finding> overTheImage(List<Part> parts, double least) {
        Summary x = summary(parts, part -> part.distortion.place().x());
        Summary y = summary(parts, part -> part.distortion.place().y());
        double reach = Math.hypot(x.range(), y.range()) / 2;
        double diagonal = median(parts.stream()
                .flatMap(part -> Stream.ofNullable(part.seen.query().frame()))
                .mapToDouble(frame -> Math.hypot(frame.width(), frame.height())));
        if (parts.size() < FEWEST_PLACES || !(reach > 0) || reach < LEAST_REACH * diagonal) {
            return Optional.empty();
        }
        // Without a scale, a size says something only beside others of its entry.
        Function<Part, String> group = part -> part.distortion.sized()
                ? ""
                : part.seen.answer().candidates().get(0).entryId();
        Map<String, List<Part>> groups =
                parts.stream().collect(Collectors.groupingBy(group, TreeMap::new, Collectors.toList()));
        List<ToDoubleFunction<Part>> terms = List.of(
                part -> (part.distortion.place().x() - x.mean()) / reach,
                part -> (part.distortion.place().y() - y.mean()) / reach,
                part -> Math.pow(part.distortion.place().distance(new Point(x.mean(), y.mean())) / reach, 2),
                part -> part.distortion.scale());
        List<double[]> rows = new ArrayList<>();
        for (List<Part> members : groups.values()) {
            double[] means = terms.stream()
                    .mapToDouble(term -> summary(members, term).mean())
                    .toArray();
            members.forEach(part -> rows.add(IntStream.range(0, means.length)
                    .mapToDouble(k -> terms.get(k).applyAsDouble(part) - means[k])
                    .toArray()));
        }
        SimpleMatrix table = new SimpleMatrix(rows.toArray(double[][]::new));
        SimpleMatrix sizes = table.cols(3, 4);
        SimpleMatrix weights = table.cols(0, 3).pseudoInverse().mult(sizes);
        double left = unexplained(table.cols(0, 3), sizes);
        int freedom = parts.size() - groups.size() - 3;
        double telling =
                freedom < FEWEST_PLACES / 2 ? Double.POSITIVE_INFINITY : left * (1 + CERTAIN * CERTAIN / freedom);
        // A pose that takes up the size is left with the stretch that comes with it, which is about half as large.
        double needed = groups.containsKey("") ? least : 2 * least;
        double slope = range(table.cols(0, 2).mult(weights.rows(0, 2)));
        double bowl = Math.copySign(range(table.cols(2, 3).mult(weights.rows(2, 3))), weights.get(2));
        if (Math.max(Math.abs(bowl), slope) > MOST_UNEVEN) {
            return Optional.empty();
        }
        // A bowl whose middle is not the parts' has a slope too, and the remedy is the same.
        if (Math.abs(bowl) >= needed && unexplained(table.cols(0, 2), sizes) > telling) {
            return Optional.of(new Finding(
                    Pattern.LENS,
                    bowl,
                    "the error grows towards the edge of the image, where parts look " + percent(bowl)
                            + (bowl > 0 ? " larger" : " smaller") + " than in the middle. The lens bends the image. "
                            + CALIBRATE));
        }
        return slope / 2 >= needed && unexplained(table.cols(2, 3), sizes) > telling
                ? Optional.of(new Finding(
                        Pattern.TILT,
                        slope,
                        "parts look " + percent(slope)
                                + " larger on one side of the image than on the other. The camera is tilted, or they pass off the middle of its lens. "
                                + CALIBRATE))
                : Optional.empty();
    }

    private static double unexplained(SimpleMatrix terms, SimpleMatrix values) {
        SimpleMatrix left = values.minus(terms.mult(terms.pseudoInverse().mult(values)));
        return left.dot(left);
    }

    private static double range(SimpleMatrix values) {
        return values.elementMax() - values.elementMin();
    }

    private static boolean lieOneWay(List<Part> parts) {
        ToDoubleFunction<Part> doubled =
                part -> 2 * Math.toRadians(part.distortion.pose().rotationDeg());
        return Math.hypot(
                        summary(parts, part -> StrictMath.cos(doubled.applyAsDouble(part)))
                                .mean(),
                        summary(parts, part -> StrictMath.sin(doubled.applyAsDouble(part)))
                                .mean())
                > ALIGNED;
    }

    private static Summary summary(List<Part> parts, ToDoubleFunction<Part> value) {
        return Summary.of(parts.stream().mapToDouble(value).toArray());
    }

    /** The standard error of the mean, which is not a number for fewer than two. */
    private static double error(Summary summary) {
        return Math.sqrt(summary.squares() / (double) (summary.count() - 1) / (double) summary.count());
    }

    static double median(DoubleStream values) {
        double[] all = values.toArray();
        return all.length == 0 ? Double.NaN : Quantile.median(all);
    }

    private static String percent(double share) {
        return String.format(Locale.ROOT, "%.1f%%", 100 * Math.abs(share));
    }
}
