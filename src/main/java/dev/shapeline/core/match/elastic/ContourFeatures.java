package dev.shapeline.core.match.elastic;

import static dev.shapeline.core.match.elastic.Signature.CHANNELS;
import static dev.shapeline.core.match.elastic.Signature.SPOTS;
import static dev.shapeline.core.match.elastic.Signature.STATIONS;

import dev.shapeline.core.geometry.Ring;
import java.util.Arrays;

/**
 * Measures an outline at each spot: bending at seven spans (the triangle-area representation of Alajlan and others,
 * 2007), chord length at four, roughness at two, and where the centre lies. Each is measured on a finer sampling and
 * averaged over one station's length, so that teeth between two stations count and do not alias.
 */
final class ContourFeatures {
    /** The one channel whose sign a mirror changes. */
    static final int HANDED_CHANNEL = 0;

    private static final int SAMPLES = 512;
    private static final int STRIDE = SAMPLES / STATIONS;
    private static final int SPOT_STRIDE = SAMPLES / SPOTS;

    // Spans are in samples to either side.
    private static final int[] BEND_SPANS = {3, 6, 12, 24, 48, 96, 160};
    private static final int[] CHORD_SPANS = {12, 48, 96, 160};
    private static final int[] ROUGHNESS_SPANS = {3, 12};

    private static final double RADIUS_WEIGHT = 1.5;
    private static final double CHORD_WEIGHT = 0.75;
    private static final double ROUGHNESS_WEIGHT = 2.5;

    /** Keeps the square root from magnifying the faint noise of a smooth edge. */
    private static final double ROUGHNESS_FLOOR = 0.002;

    // The smoothed outline about its mean, one unit of length from sample to sample.
    private final double[] x = new double[SAMPLES];
    private final double[] y = new double[SAMPLES];

    private final float[] places = new float[SPOTS];
    private final float[] features = new float[SPOTS * CHANNELS];
    private int channels;

    /** Measures a ring of positive area. */
    ContourFeatures(Ring outline) {
        sample(outline);
        addCentre();
        for (int span : BEND_SPANS) {
            add(bend(span), spanWeight(span));
        }
        for (int span : CHORD_SPANS) {
            double[] chord = new double[SAMPLES];
            Arrays.setAll(chord, i -> length(across(x, i, span), across(y, i, span)) / (2 * span));
            add(chord, CHORD_WEIGHT * spanWeight(span));
        }
        for (int span : ROUGHNESS_SPANS) {
            add(roughness(span), ROUGHNESS_WEIGHT);
        }
    }

    float[] features() {
        return features;
    }

    /** For each spot, the share of the original perimeter that lies before it. */
    float[] places() {
        return places;
    }

    /** Samples twice: a pixel staircase lengthens slanted edges, so arc length is measured after smoothing. */
    private void sample(Ring outline) {
        Ring raw = outline.resample(SAMPLES);
        double step = outline.perimeter() / SAMPLES;
        Arrays.setAll(x, i -> (raw.x(i) - raw.x(0)) / step);
        Arrays.setAll(y, i -> (raw.y(i) - raw.y(0)) / step);
        double[] smoothX = blur(x, 1);
        double[] smoothY = blur(y, 1);
        double[] arc = new double[SAMPLES + 1];
        for (int i = 0; i < SAMPLES; i++) {
            arc[i + 1] = arc[i] + length(at(smoothX, i + 1) - smoothX[i], at(smoothY, i + 1) - smoothY[i]);
        }
        // The samples of an outline that winds very tightly may all coincide.
        double unit = Math.max(arc[SAMPLES] / SAMPLES, 1e-9);
        int edge = 0;
        for (int i = 0; i < SAMPLES; i++) {
            while (edge < SAMPLES - 1 && arc[edge + 1] <= i * unit) {
                edge++;
            }
            double along = Math.min(1, (i * unit - arc[edge]) / Math.max(arc[edge + 1] - arc[edge], 1e-12));
            x[i] = (smoothX[edge] + along * (at(smoothX, edge + 1) - smoothX[edge])) / unit;
            y[i] = (smoothY[edge] + along * (at(smoothY, edge + 1) - smoothY[edge])) / unit;
            if (i % SPOT_STRIDE == 0) {
                places[i / SPOT_STRIDE] = (float) ((edge + along) / SAMPLES);
            }
        }
        double meanX = Arrays.stream(x).sum() / SAMPLES;
        double meanY = Arrays.stream(y).sum() / SAMPLES;
        Arrays.setAll(x, i -> x[i] - meanX);
        Arrays.setAll(y, i -> y[i] - meanY);
    }

    /** The way from the centre: along the tangent, across it, and in all. */
    private void addCentre() {
        double[] along = new double[SAMPLES];
        double[] aside = new double[SAMPLES];
        double[] radius = new double[SAMPLES];
        double squares = 0;
        for (int i = 0; i < SAMPLES; i++) {
            double dx = across(x, i, STRIDE);
            double dy = across(y, i, STRIDE);
            double chord = length(dx, dy) + 1e-9;
            along[i] = (x[i] * dx + y[i] * dy) / chord;
            aside[i] = (y[i] * dx - x[i] * dy) / chord;
            radius[i] = length(x[i], y[i]);
            squares += radius[i] * radius[i];
        }
        double size = Math.sqrt(squares / SAMPLES) + 1e-9;
        add(along, 1 / size);
        add(aside, 1 / size);
        add(radius, RADIUS_WEIGHT / size);
    }

    /** Twice the signed area of the triangle that reaches a span to either side, over the span squared. */
    private double[] bend(int span) {
        double[] area = new double[SAMPLES];
        for (int i = 0; i < SAMPLES; i++) {
            area[i] = ((at(x, i + span) - x[i]) * (at(y, i - span) - y[i])
                            - (at(y, i + span) - y[i]) * (at(x, i - span) - x[i]))
                    / (span * span);
        }
        return area;
    }

    /** How much the bending wavers nearby: serration matches serration, even where the teeth do not line up. */
    private double[] roughness(int span) {
        double[] bend = bend(span);
        double[] trend = blur(bend, 2 * span);
        Arrays.setAll(bend, i -> Math.abs(bend[i] - trend[i]));
        double[] level = blur(bend, STRIDE);
        Arrays.setAll(level, i -> Math.sqrt(level[i] + ROUGHNESS_FLOOR));
        return level;
    }

    private void add(double[] values, double weight) {
        for (int spot = 0; spot < SPOTS; spot++) {
            int first = spot * SPOT_STRIDE - STRIDE / 2;
            double sum = (at(values, first) + at(values, first + STRIDE)) / 2;
            for (int i = 1; i < STRIDE; i++) {
                sum += at(values, first + i);
            }
            features[spot * CHANNELS + channels] = (float) (weight * sum / STRIDE);
        }
        channels++;
    }

    /** Short spans count for more, since averaging over a station takes more from them. */
    private static double spanWeight(int span) {
        return Math.sqrt(Math.sqrt(32.0 / span));
    }

    /** A cyclic Gaussian blur. */
    private static double[] blur(double[] values, int sigma) {
        double[] kernel = new double[6 * sigma + 1];
        Arrays.setAll(kernel, k -> StrictMath.exp(-0.5 * (k - 3 * sigma) * (k - 3 * sigma) / (sigma * sigma)));
        double total = Arrays.stream(kernel).sum();
        double[] blurred = new double[SAMPLES];
        for (int k = 0; k < kernel.length; k++) {
            double weight = kernel[k] / total;
            for (int i = 0; i < SAMPLES; i++) {
                blurred[i] += weight * at(values, i + k - 3 * sigma);
            }
        }
        return blurred;
    }

    private static double across(double[] values, int i, int span) {
        return at(values, i + span) - at(values, i - span);
    }

    private static double at(double[] values, int i) {
        return values[i & (SAMPLES - 1)];
    }

    private static double length(double dx, double dy) {
        return Math.sqrt(dx * dx + dy * dy);
    }
}
