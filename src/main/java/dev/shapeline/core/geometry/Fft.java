package dev.shapeline.core.geometry;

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
        int half = 4;
        for (; 4 * half <= size; half *= 4) {
            twoStages(re, im, half);
        }
        for (int a = 0; half < size && a < half; a++) {
            int b = a + half;
            double r = re[b] * cos[b] - im[b] * sin[b];
            double m = re[b] * sin[b] + im[b] * cos[b];
            re[b] = re[a] - r;
            im[b] = im[a] - m;
            re[a] += r;
            im[a] += m;
        }
    }

    /** In place, and not divided by the length: {@code x[n] = sum of X[k] exp(2 pi i k n / size)}. */
    public void inverse(double[] real, double[] imaginary) {
        forward(imaginary, real);
    }

    /** Joins four transforms of length {@code quarter} at once, which halves the trips through memory. */
    private void twoStages(double[] re, double[] im, int quarter) {
        for (int k = 0; k < quarter; k++) {
            double innerCos = cos[quarter + k];
            double innerSin = sin[quarter + k];
            double outerCos = cos[2 * quarter + k];
            double outerSin = sin[2 * quarter + k];
            for (int a = k; a < size; a += 4 * quarter) {
                int b = a + quarter;
                int c = b + quarter;
                int d = c + quarter;
                double bRe = re[b] * innerCos - im[b] * innerSin;
                double bIm = re[b] * innerSin + im[b] * innerCos;
                double dRe = re[d] * innerCos - im[d] * innerSin;
                double dIm = re[d] * innerSin + im[d] * innerCos;
                double sumRe = (re[c] + dRe) * outerCos - (im[c] + dIm) * outerSin;
                double sumIm = (re[c] + dRe) * outerSin + (im[c] + dIm) * outerCos;
                double gapRe = (re[c] - dRe) * outerCos - (im[c] - dIm) * outerSin;
                double gapIm = (re[c] - dRe) * outerSin + (im[c] - dIm) * outerCos;
                double aRe = re[a];
                double aIm = im[a];
                re[a] = aRe + bRe + sumRe;
                im[a] = aIm + bIm + sumIm;
                re[b] = aRe - bRe + gapIm;
                im[b] = aIm - bIm - gapRe;
                re[c] = aRe + bRe - sumRe;
                im[c] = aIm + bIm - sumIm;
                re[d] = aRe - bRe - gapIm;
                im[d] = aIm - bIm + gapRe;
            }
        }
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
