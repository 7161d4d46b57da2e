package dev.shapeline.core.match.elastic;

import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.shape.Silhouette;

/**
 * An outline as a closed sequence of feature vectors that position, rotation and scale leave unchanged. Immutable: the
 * arrays that it hands out are shared, and must only be read.
 */
final class Signature {
    /** Stations round the outline. */
    static final int STATIONS = 64;

    /**
     * Spots from one station to the next. Features are kept for every spot, so that an entry's stations can be moved
     * to where the query's fall: half a station off, a sharp outline is as far from itself as from another specimen.
     */
    static final int PHASES = 4;

    static final int SPOTS = STATIONS * PHASES;

    /** How far a sharp outline can still be from itself, by where its spots happen to fall. */
    static final double GRAIN = 0.15;

    /** Numbers that describe a spot. */
    static final int CHANNELS = 16;

    /** Harmonics of each channel that are kept beside its mean. */
    static final int HARMONICS = 8;

    /** Fourier terms in all. */
    static final int TERMS = (HARMONICS + 1) * CHANNELS;

    /** The distance between a solid shape and the same outline with nothing but hole inside. */
    private static final double HOLE_WEIGHT = 3;

    private static final float[] COS = new float[STATIONS];
    private static final float[] SIN = new float[STATIONS];

    static {
        for (int i = 0; i < STATIONS; i++) {
            COS[i] = (float) StrictMath.cos(2 * Math.PI * i / STATIONS);
            SIN[i] = (float) StrictMath.sin(2 * Math.PI * i / STATIONS);
        }
    }

    private final float[] features;
    private final float[] places;
    private final double holeShare;
    private final float[] real = new float[TERMS];
    private final float[] imaginary = new float[TERMS];
    private final float energy;

    private Signature(float[] features, float[] places, double holeShare) {
        this.features = features;
        this.places = places;
        this.holeShare = holeShare;
        float sum = 0;
        for (int term = 0; term < TERMS; term++) {
            int harmonic = term / CHANNELS;
            // Each harmonic but the mean stands for its negative twin too.
            float weight = (harmonic == 0 ? 1 : (float) Math.sqrt(2)) / STATIONS;
            for (int i = 0; i < STATIONS; i++) {
                float value = weight * features[offset(i * PHASES) + term % CHANNELS];
                real[term] += value * cos(harmonic * i);
                imaginary[term] -= value * sin(harmonic * i);
            }
            sum += real[term] * real[term] + imaginary[term] * imaginary[term];
        }
        energy = sum;
    }

    /** Mirrors a signature. Going round backwards conjugates the Fourier terms. */
    private Signature(Signature original) {
        features = new float[SPOTS * CHANNELS];
        places = new float[SPOTS];
        holeShare = original.holeShare;
        energy = original.energy;
        for (int i = 0; i < SPOTS; i++) {
            System.arraycopy(original.features, offset(-i), features, i * CHANNELS, CHANNELS);
            features[i * CHANNELS + ContourFeatures.HANDED_CHANNEL] *= -1;
            places[i] = original.places[-i & (SPOTS - 1)];
        }
        for (int term = 0; term < TERMS; term++) {
            int sign = term % CHANNELS == ContourFeatures.HANDED_CHANNEL ? -1 : 1;
            real[term] = sign * original.real[term];
            imaginary[term] = -sign * original.imaginary[term];
        }
    }

    static Signature of(Silhouette silhouette) {
        ContourFeatures contour = new ContourFeatures(silhouette.outline());
        double holes = silhouette.holes().stream().mapToDouble(Ring::signedArea).sum();
        return new Signature(
                contour.features(),
                contour.places(),
                Math.min(1, holes / silhouette.outline().signedArea()));
    }

    /** The signature of the mirror image, whose stations go round the original outline backwards. */
    Signature mirrored() {
        return new Signature(this);
    }

    /** Spot by spot, {@link #CHANNELS} numbers each: see {@link #offset}. */
    float[] features() {
        return features;
    }

    /** How far round the silhouette's outline a spot lies, as a share of the perimeter. */
    double place(int spot) {
        return places[spot & (SPOTS - 1)];
    }

    /** Real parts of the Fourier terms, harmonic by harmonic, {@link #CHANNELS} numbers each. */
    float[] real() {
        return real;
    }

    float[] imaginary() {
        return imaginary;
    }

    /** The sum of the squares of the Fourier terms. */
    float energy() {
        return energy;
    }

    /** What a difference in the share of the area that is hole adds to the distance of the outlines. */
    double holeGap(Signature other) {
        return HOLE_WEIGHT * Math.abs(holeShare - other.holeShare);
    }

    /** The station that a count, which may be negative or go round more than once, ends on. */
    static int wrap(int station) {
        return station & (STATIONS - 1);
    }

    /** Where a spot's features begin. Spots too may be counted past either end. */
    static int offset(int spot) {
        return (spot & (SPOTS - 1)) * CHANNELS;
    }

    /** The cosine of a turn by so many stations. */
    static float cos(int stations) {
        return COS[wrap(stations)];
    }

    static float sin(int stations) {
        return SIN[wrap(stations)];
    }
}
