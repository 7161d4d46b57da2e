package dev.shapeline.testing;

import dev.shapeline.core.geometry.Ring;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.DoubleStream;

/**
 * A cap screw from the side, in mm, along +x from under its head.
 *
 * @param bend how far its tip lies off the axis
 */
public record Screw(double length, double pitch, double major, double minor, double bend, double head) {
    /** With a coarse thread. */
    public static Screw metric(double size, double length) {
        double pitch = 0.25 + size / 8;
        return new Screw(length, pitch, size - 0.1, size - 0.1 - 1.227 * pitch, 0, 1.6 * size);
    }

    /** Screws that must not pass for this one, by what is wrong with them. */
    public Map<String, Screw> faults() {
        double blank = (major + minor) / 2;
        return new TreeMap<>(Map.of(
                "unthreaded", new Screw(length, pitch, blank, blank, bend, head),
                "finer pitch", new Screw(length, 0.75 * pitch, major, minor, bend, head),
                "thin", new Screw(length, pitch, major - 0.7 * pitch, minor, bend, head),
                "bent", new Screw(length, pitch, major, minor, 0.08 * length, head),
                "a pitch shorter", new Screw(length - pitch, pitch, major, minor, bend, head)));
    }

    /** As it rolls from 0 to 1, its crests travel one pitch. */
    public Ring at(double roll) {
        DoubleStream.Builder xy = DoubleStream.builder();
        int steps = (int) (16 * length / pitch);
        for (int i = 0; i <= 2 * steps + 1; i++) {
            boolean back = i > steps;
            double x = length * (back ? 2 * steps + 1 - i : i) / steps;
            double radius = radius(x, roll + (back ? 0.5 : 0));
            xy.add(x).add(bend * x * x / (length * length) + (back ? radius : -radius));
        }
        DoubleStream.of(0, head / 2, -0.6 * head, head / 2, -0.6 * head, -head / 2, 0, -head / 2)
                .forEach(xy);
        return Ring.of(xy.build().toArray());
    }

    /** The thread runs out under the head, and is chamfered at the tip. */
    private double radius(double x, double phase) {
        double rise = Math.max(0, Math.min(1, (2 * Math.abs((x / pitch + phase) % 1 - 0.5) - 0.2) / 0.65));
        double formed = Math.max(0, Math.min(1, x / pitch - 1));
        double radius = (minor + (major - minor) * (formed * rise + (1 - formed) / 2)) / 2;
        return Math.min(radius, 0.47 * minor + length - x);
    }
}
