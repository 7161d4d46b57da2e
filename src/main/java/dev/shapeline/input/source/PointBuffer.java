package dev.shapeline.input.source;

import dev.shapeline.core.geometry.Ring;
import java.util.Arrays;

/** A growing list of vertices. */
public final class PointBuffer {
    private double[] xy;
    private int size;

    public PointBuffer() {
        this(8);
    }

    public PointBuffer(int expected) {
        xy = new double[2 * expected];
    }

    public void add(double x, double y) {
        if (2 * size == xy.length) {
            xy = Arrays.copyOf(xy, 2 * xy.length + 2);
        }
        xy[2 * size] = x;
        xy[2 * size + 1] = y;
        size++;
    }

    public int size() {
        return size;
    }

    /** The vertices so far, after which the buffer is empty. */
    public Ring take() {
        Ring ring = Ring.ofPrefix(xy, size);
        size = 0;
        return ring;
    }
}
