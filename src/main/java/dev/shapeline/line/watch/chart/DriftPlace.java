package dev.shapeline.line.watch.chart;

import dev.shapeline.core.control.Summary;
import dev.shapeline.core.geometry.EdgeIndex;
import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.geometry.Similarity;
import dev.shapeline.core.shape.Boundary;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.Silhouette;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Where on an entry the parts have changed most.
 *
 * @param ring 0 for the outline, and from 1 the holes
 * @param at in the entry's coordinates
 * @param change positive for more material
 */
record DriftPlace(int ring, Point at, double change) {
    /** Places round the whole boundary: a worn stretch of a hundredth of it has three. */
    private static final int PLACES = 300;

    private static final int FEWEST_ON_RING = 8;

    /** A change of fewer standard errors is the largest of some hundred chance values, and names no place. */
    private static final double CLEAR = 3.5;

    /** A part on the plane that it was matched in, and the map from the entry onto it. */
    record Laid(Shape part, Similarity pose) {}

    String ringName() {
        return ring == 0 ? "outline" : "hole " + ring;
    }

    /** Compares the mean edge of some parts with that of earlier ones, or without any with the entry's own. */
    static Optional<DriftPlace> of(Shape entry, List<Laid> earlier, List<Laid> now) {
        List<DriftPlace> places = places(new Boundary(Silhouette.of(entry)));
        Summary[] before = gaps(places, earlier);
        Summary[] after = gaps(places, now);
        DriftPlace largest = IntStream.range(0, places.size())
                .mapToObj(i -> new DriftPlace(places.get(i).ring, places.get(i).at, after[i].mean() - before[i].mean()))
                .max(Comparator.comparingDouble(place -> Math.abs(place.change)))
                .orElseThrow();
        double error = Math.sqrt(variance(before) + variance(after));
        return now.size() > 1 && Math.abs(largest.change) > CLEAR * error ? Optional.of(largest) : Optional.empty();
    }

    private static List<DriftPlace> places(Boundary entry) {
        List<DriftPlace> places = new ArrayList<>();
        for (int r = 0; r < entry.rings.size(); r++) {
            Ring edge = entry.trueEdge(r);
            Ring even = edge.resample(Math.max(FEWEST_ON_RING, (int) (PLACES * edge.perimeter() / entry.length)))
                    .moved(entry.toOriginal);
            for (int i = 0; i < even.size(); i++) {
                places.add(new DriftPlace(r, even.point(i), 0));
            }
        }
        return places;
    }

    /** How far each part's material reaches past each place. */
    private static Summary[] gaps(List<DriftPlace> places, List<Laid> parts) {
        Summary[] gaps = new Summary[places.size()];
        Arrays.fill(gaps, Summary.EMPTY);
        for (Laid laid : parts) {
            Boundary seen = new Boundary(Silhouette.of(laid.part()));
            Similarity onto = laid.pose().then(seen.toOriginal.inverse());
            EdgeIndex.Cursor cursor = seen.edges(false).cursor();
            for (int i = 0; i < gaps.length; i++) {
                Point at = onto.apply(places.get(i).at);
                cursor.settle(at.x(), at.y());
                gaps[i] = gaps[i].plus((seen.inset - cursor.distance) / onto.scale());
            }
        }
        return gaps;
    }

    /** Of a mean gap, at the median place. */
    private static double variance(Summary[] gaps) {
        double spread = Stream.of(gaps).mapToDouble(Summary::spread).sorted().toArray()[gaps.length / 2];
        return spread * spread / (double) Math.max(1, gaps[0].count());
    }
}
