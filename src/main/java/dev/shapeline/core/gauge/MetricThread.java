package dev.shapeline.core.gauge;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * An external ISO metric thread, with the limits that ISO 965-1 sets for its tolerance class. Lengths are in mm.
 *
 * @param position the letter of the class: e, f, g or h
 * @param flankGrade the grade of the pitch diameter, from 3 to 9
 * @param crestGrade the grade of the major diameter: 4, 6 or 8
 */
public record MetricThread(double size, double pitch, char position, int flankGrade, int crestGrade) {
    /** The least and the greatest value allowed. */
    public record Range(double min, double max) {
        boolean holds(double value) {
            return value >= min && value <= max;
        }
    }

    private static final Pattern DESIGNATION = Pattern.compile(
            "[Mm](\\d{1,3}(?:\\.\\d{1,2})?)(?:[xX×](\\d{1,3}(?:\\.\\d{1,3})?))?(?:-(\\d)([a-zA-Z])(?:(\\d)\\4)?)?(?:-[SNL])?(-LH)?");

    /** The standard's pitches. The next rows have a column for each, in micrometres, with 0 where it has no value. */
    private static final double[] PITCHES = {
        0.2, 0.25, 0.3, 0.35, 0.4, 0.45, 0.5, 0.6, 0.7, 0.75, 0.8, 1, 1.25, 1.5, 1.75, 2, 2.5, 3, 3.5, 4, 4.5, 5, 5.5, 6
    };

    /** The fundamental deviations of e, f and g. */
    private static final int[][] DEVIATIONS = {
        {0, 0, 0, 0, 0, 0, 50, 53, 56, 56, 60, 60, 63, 67, 71, 71, 80, 85, 90, 95, 100, 106, 112, 118},
        {0, 0, 0, 34, 34, 35, 36, 36, 38, 38, 38, 40, 42, 45, 48, 52, 58, 63, 70, 75, 80, 85, 90, 95},
        {17, 18, 18, 19, 19, 20, 20, 21, 22, 22, 24, 26, 28, 32, 34, 38, 42, 48, 53, 60, 63, 71, 75, 80}
    };

    /** The tolerance of the major diameter in grade 6. */
    private static final int[] CREST = {
        56, 67, 75, 85, 95, 100, 106, 125, 140, 140, 150, 180, 212, 236, 265, 280, 335, 375, 425, 475, 500, 530, 560,
        600
    };

    /** The ranges of size, each up to and including its end. */
    private static final double[] SIZES = {0.99, 1.4, 2.8, 5.6, 11.2, 22.4, 45, 90, 180};

    /** For each range, pitches and the tolerance of the pitch diameter in grade 6. The formula is a step off for a few. */
    private static final double[][] FLANK = {
        {0.2, 48, 0.25, 53, 0.3, 56},
        {0.2, 50, 0.25, 56, 0.35, 63, 0.4, 67, 0.45, 71},
        {0.35, 67, 0.5, 75, 0.6, 85, 0.7, 90, 0.75, 90, 0.8, 95},
        {0.75, 100, 1, 112, 1.25, 118, 1.5, 132},
        {1, 118, 1.25, 132, 1.5, 140, 1.75, 150, 2, 160, 2.5, 170},
        {1, 125, 1.5, 150, 2, 170, 3, 200, 3.5, 212, 4, 224, 4.5, 236},
        {1.5, 160, 2, 180, 3, 212, 4, 236, 5, 250, 5.5, 265, 6, 280},
        {2, 190, 3, 224, 4, 250, 6, 300}
    };

    /** ISO 261's sizes of first and second choice, each with its coarse pitch. */
    private static final double[] COARSE = {
        1, 0.25, 1.2, 0.25, 1.4, 0.3, 1.6, 0.35, 1.8, 0.35, 2, 0.4, 2.2, 0.45, 2.5, 0.45, 3, 0.5, 3.5, 0.6, 4, 0.7, 4.5,
        0.75, 5, 0.8, 6, 1, 7, 1, 8, 1.25, 10, 1.5, 12, 1.75, 14, 2, 16, 2, 18, 2.5, 20, 2.5, 22, 2.5, 24, 3, 27, 3, 30,
        3.5, 33, 3.5, 36, 4, 39, 4, 42, 4.5, 45, 4.5, 48, 5, 52, 5, 56, 5.5, 60, 5.5, 64, 6
    };

    /** Every tolerance is one of these preferred numbers, or a tenth of one, and each grade lies four steps from the last. */
    private static final int[] R40 = {
        100, 106, 112, 118, 125, 132, 140, 150, 160, 170, 180, 190, 200, 212, 224, 236, 250, 265, 280, 300, 315, 335,
        355, 375, 400, 425, 450, 475, 500, 530, 560, 600, 630, 670, 710, 750, 800, 850, 900, 950
    };

    /** The height of the fundamental triangle, in pitches. */
    private static final double HEIGHT = Math.sqrt(3) / 2;

    /** From the least pitch diameter down to a root of the least radius, which is an eighth of the pitch. */
    private static final double DEEPEST_ROOT = HEIGHT - 0.25;

    /** No standard thread has a pitch above this share of its size. */
    private static final double COARSEST = 0.25;

    /**
     * Reads a designation such as M6, M8x1, M6x1-6g or M10-5g6g. Without a class it is 6g, or 6h up to M1.4.
     *
     * @throws IllegalArgumentException saying what is wrong with it
     */
    public static MetricThread parse(String text) {
        Matcher parts =
                DESIGNATION.matcher(text.replaceAll("\\h", "").replace(',', '.').replace('–', '-'));
        if (!parts.matches()) {
            throw refusal(text, "is not an ISO metric thread such as M6, M8x1 or M6x1-6g");
        }
        if (parts.group(6) != null) {
            throw refusal(
                    text,
                    "names a hand, which a silhouette does not show: leave out -LH, and check that by other means");
        }
        double size = Double.parseDouble(parts.group(1));
        double pitch = parts.group(2) == null ? paired(COARSE, size) : Double.parseDouble(parts.group(2));
        if (size <= SIZES[0] || size > SIZES[SIZES.length - 1]) {
            throw refusal(text, "is not between M1 and M180");
        }
        if (Arrays.binarySearch(PITCHES, pitch) < 0 || pitch > COARSEST * size) {
            throw refusal(text, "needs a pitch of ISO 965 after the x, as in M8x1, and no length");
        }
        if (parts.group(3) == null) {
            return usual(size, pitch);
        }
        char position = parts.group(4).charAt(0);
        if (Character.isUpperCase(position)) {
            throw refusal(
                    text,
                    "is an internal thread, which a silhouette does not show: a screw's class has a small letter, as in 6g");
        }
        int flank = Integer.parseInt(parts.group(3));
        int crest = parts.group(5) == null ? flank : Integer.parseInt(parts.group(5));
        MetricThread thread = new MetricThread(size, pitch, position, flank, crest);
        if (position < 'e'
                || position > 'h'
                || flank < 3
                || !(crest == 4 || crest == 6 || crest == 8)
                || (position != 'h' && thread.deviation() == 0)) {
            throw refusal(text, "has a class that ISO 965 does not give for its pitch: try 6g, 6h, 4h, 6e or 5g6g");
        }
        return thread;
    }

    /** The thread of the usual class that has this major diameter and this pitch within its limits. */
    static Optional<MetricThread> fitting(double major, double pitch) {
        return IntStream.range(0, COARSE.length / 2)
                .boxed()
                .flatMap(i -> Arrays.stream(PITCHES)
                        .filter(one -> one <= COARSE[2 * i + 1])
                        .mapToObj(one -> usual(COARSE[2 * i], one)))
                .filter(thread ->
                        thread.pitches().holds(pitch) && thread.major().holds(major))
                .findFirst();
    }

    private static MetricThread usual(double size, double pitch) {
        return new MetricThread(size, pitch, size <= SIZES[1] ? 'h' : 'g', 6, 6);
    }

    public Range major() {
        double max = size - deviation();
        return range(max - graded(CREST[column()], crestGrade), max);
    }

    public Range pitchDiameter() {
        double max = size - deviation() - 0.75 * HEIGHT * pitch;
        return range(max - flankTolerance(), max);
    }

    /** From the deepest root that the standard allows to the basic profile's, which a nut's crests come down to. */
    public Range minor() {
        return range(pitchDiameter().min - DEEPEST_ROOT * pitch, size - deviation() - 1.25 * HEIGHT * pitch);
    }

    /**
     * The standard has no tolerance for the pitch: an error in it counts against the pitch diameter's. These are the errors
     * that would use all of that up in a nut as high as the thread's size.
     */
    public Range pitches() {
        double error = flankTolerance() / Math.sqrt(3) * pitch / size;
        return range(pitch - error, pitch + error);
    }

    @Override
    public String toString() {
        return "M" + plain(size) + "x" + plain(pitch) + "-" + flankGrade + position
                + (crestGrade == flankGrade ? "" : "" + crestGrade + position);
    }

    private double deviation() {
        return position == 'h' ? 0 : DEVIATIONS[position - 'e'][column()] / 1000.0;
    }

    private double flankTolerance() {
        int range = IntStream.range(0, FLANK.length)
                .filter(i -> size <= SIZES[i + 1])
                .findFirst()
                .orElseThrow();
        double listed = paired(FLANK[range], pitch);
        double meanSize = Math.sqrt(SIZES[range] * SIZES[range + 1]);
        return graded(
                listed > 0 ? listed : 90 * StrictMath.pow(pitch, 0.4) * StrictMath.pow(meanSize, 0.1), flankGrade);
    }

    private int column() {
        return Arrays.binarySearch(PITCHES, pitch);
    }

    /** In mm, from the tolerance of grade 6 in micrometres. */
    private static double graded(double sixth, int grade) {
        int step = IntStream.range(0, 2 * R40.length)
                .boxed()
                .min(Comparator.comparingDouble(i -> Math.abs(preferred(i) - sixth)))
                .orElseThrow();
        return Math.rint(preferred(step + 4 * (grade - 6))) / 1000;
    }

    private static double preferred(int step) {
        return R40[step % R40.length] / (step < R40.length ? 10.0 : 1);
    }

    /** What follows a key in a list of keys and values, or 0. */
    private static double paired(double[] pairs, double key) {
        return IntStream.range(0, pairs.length / 2)
                .filter(i -> pairs[2 * i] == key)
                .mapToDouble(i -> pairs[2 * i + 1])
                .sum();
    }

    private static Range range(double min, double max) {
        return new Range(Math.rint(1000 * min) / 1000, Math.rint(1000 * max) / 1000);
    }

    private static String plain(double value) {
        return BigDecimal.valueOf(value).stripTrailingZeros().toPlainString();
    }

    private static IllegalArgumentException refusal(String text, String fault) {
        return new IllegalArgumentException("'" + text + "' " + fault);
    }
}
