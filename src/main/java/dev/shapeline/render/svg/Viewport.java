package dev.shapeline.render.svg;

import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.geometry.Similarity;
import java.util.DoubleSummaryStatistics;
import java.util.List;

/** Places shapes in a picture. */
public final class Viewport {
    private Viewport() {}

    /**
     * The map that centres the rings' finite vertices in a box, as large as they fit. With no such vertex it is the
     * identity, and a single point is only moved.
     */
    public static Similarity fit(List<Ring> rings, double left, double top, double width, double height) {
        DoubleSummaryStatistics xs = new DoubleSummaryStatistics();
        DoubleSummaryStatistics ys = new DoubleSummaryStatistics();
        for (Ring ring : rings) {
            for (int i = 0; i < ring.size(); i++) {
                if (Double.isFinite(ring.x(i) + ring.y(i))) {
                    xs.accept(ring.x(i));
                    ys.accept(ring.y(i));
                }
            }
        }
        if (xs.getCount() == 0) {
            return Similarity.IDENTITY;
        }
        double largest = Math.min(width / (xs.getMax() - xs.getMin()), height / (ys.getMax() - ys.getMin()));
        double scale = Double.isFinite(largest) ? largest : 1;
        return new Similarity(
                scale,
                0,
                left + width / 2 - scale * (xs.getMin() / 2 + xs.getMax() / 2),
                top + height / 2 - scale * (ys.getMin() / 2 + ys.getMax() / 2),
                false);
    }
}
