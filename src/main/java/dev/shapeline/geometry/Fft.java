package dev.shapeline.geometry;

/** The radix-2 fast Fourier transform of Cooley and Tukey, for one length. Safe to share between threads. */
public final class Fft {
    private final int size;
    private final int[] reversed;

    /** The twiddle factors of the stage that joins halves of length h stand at h .. 2h - 1. */
    private final double[] cos;

    private final double[] sin;

    /** Prepares transforms of a length that is a power of two, at least 4. */
    public Fft(int size) {
        if (size < 4 || Integer.bitCount(size) != 1) {
            throw new IllegalArgumentException("the length must be a power of two, at least 4: " + size);
        }
        this.size = size;
        reversed = new int[size];
        cos = new double[size];
        sin = new double[size];
        for (int i = 1; i < size; i++) {
            reversed[i] = Integer.reverse(i) >>> (Integer.numberOfLeadingZeros(size) + 1);
            int half = Integer.highestOneBit(i);
            cos[i] = StrictMath.cos(Math.PI * (i - half) / half);
            sin[i] = -StrictMath.sin(Math.PI * (i - half) / half);
        }
    }

    /** In place: {@code X[k] = sum of x[n] exp(-2 pi i k n / size)}. */
    public void forward(double[] re, double[] im) {
        for (int i = 1; i < size; i++) {
            int j = reversed[i];
            if (i < j) {
                double r = re[i];
                re[i] = re[j];
                re[j] = r;
                double m = im[i];
                im[i] = im[j];
                im[j] = m;
            }
        }
        firstTwoStages(re, im);
        for (int half = 4; half < size; half *= 2) {
            for (int start = 0; start < size; start += 2 * half) {
                for (int k = 0; k < half; k++) {
                    int a = start + k;
                    int b = a + half;
                    double r = re[b] * cos[half + k] - im[b] * sin[half + k];
                    double m = re[b] * sin[half + k] + im[b] * cos[half + k];
                    re[b] = re[a] - r;
                    im[b] = im[a] - m;
                    re[a] += r;
                    im[a] += m;
                }
            }
        }
    }

    /** In place, and not divided by the length: {@code x[n] = sum of X[k] exp(2 pi i k n / size)}. */
    public void inverse(double[] real, double[] imaginary) {
        forward(imaginary, real);
    }

    /** These stages multiply by 1 and -i only. */
    private void firstTwoStages(double[] re, double[] im) {
        for (int i = 0; i < size; i += 4) {
            double sumRe = re[i] + re[i + 1];
            double sumIm = im[i] + im[i + 1];
            double gapRe = re[i] - re[i + 1];
            double gapIm = im[i] - im[i + 1];
            double nextSumRe = re[i + 2] + re[i + 3];
            double nextSumIm = im[i + 2] + im[i + 3];
            double nextGapRe = re[i + 2] - re[i + 3];
            double nextGapIm = im[i + 2] - im[i + 3];
            re[i] = sumRe + nextSumRe;
            im[i] = sumIm + nextSumIm;
            re[i + 1] = gapRe + nextGapIm;
            im[i + 1] = gapIm - nextGapRe;
            re[i + 2] = sumRe - nextSumRe;
            im[i + 2] = sumIm - nextSumIm;
            re[i + 3] = gapRe - nextGapIm;
            im[i + 3] = gapIm + nextGapRe;
        }
    }
}
