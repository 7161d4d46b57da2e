package dev.shapeline.core.shape;

import dev.shapeline.core.geometry.Ring;

/** The axis-parallel bounds of a ring that has a vertex. */
record Box(double minX, double minY, double maxX, double maxY) {
    static Box of(Ring ring) {
        double minX = ring.x(0);
        double minY = ring.y(0);
        double maxX = minX;
        double maxY = minY;
        for (int i = 1; i < ring.size(); i++) {
            double x = ring.x(i);
            double y = ring.y(i);
            minX = x < minX ? x : minX;
            minY = y < minY ? y : minY;
            maxX = x > maxX ? x : maxX;
            maxY = y > maxY ? y : maxY;
        }
        return new Box(minX, minY, maxX, maxY);
    }

    double diagonal() {
        return Math.sqrt((maxX - minX) * (maxX - minX) + (maxY - minY) * (maxY - minY));
    }

    boolean holds(Box other, double slack) {
        return other.minX >= minX - slack
                && other.minY >= minY - slack
                && other.maxX <= maxX + slack
                && other.maxY <= maxY + slack;
    }
}
