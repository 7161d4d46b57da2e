package dev.shapeline.core.match.rigid;

import dev.shapeline.core.descriptor.Model;
import dev.shapeline.core.descriptor.Specimen;
import dev.shapeline.core.match.fit.KdTree;
import dev.shapeline.core.match.fit.RigidEntry;
import dev.shapeline.core.match.fit.RigidFeatures;
import dev.shapeline.core.shape.Unit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Orders a gallery for a query in two stages. A k-d tree of kernel PCA spectra admits entries, nearest first; among those
 * admitted, the bands of the polar signature choose which to try next. Immutable.
 */
final class Shortlist {
    /** Entries that a learned model may add. */
    private static final int FROM_MODEL = 8;

    private final List<RigidEntry> entries;
    private final Set<Unit> units;
    private final KdTree tree;
    private final KdTree byBands;
    private final @Nullable Model model;
    private final KdTree learned;

    Shortlist(List<RigidEntry> entries, @Nullable Model model) {
        this.entries = entries;
        this.model = model;
        units = entries.stream()
                .map(entry -> entry.features.size.unit())
                .filter(Unit::hasLength)
                .collect(Collectors.toSet());
        tree = new KdTree(entries.stream().map(entry -> entry.features.spectrum).toArray(float[][]::new));
        byBands = new KdTree(entries.stream().map(entry -> entry.features.bands).toArray(float[][]::new));
        learned = new KdTree(
                model == null
                        ? new float[0][]
                        : entries.parallelStream()
                                .map(entry -> projected(model, entry.specimen))
                                .toArray(float[][]::new));
    }

    /** Begins to read the list. Neither stage looks at size without {@code sized}, or where an entry is in another unit. */
    Reader read(RigidFeatures query, boolean sized) {
        return new Reader(sized && units.stream().allMatch(query.size.unit()::isSameAs) ? query : query.withoutSize());
    }

    /** The entries that a learned model puts nearest; none without a model. */
    List<RigidEntry> suggested(Specimen query) {
        List<RigidEntry> nearest = new ArrayList<>();
        if (model != null) {
            KdTree.Order order = learned.nearest(projected(model, query));
            while (nearest.size() < FROM_MODEL && order.hasNext()) {
                nearest.add(entries.get(order.next()));
            }
        }
        return nearest;
    }

    private static float[] projected(Model model, Specimen specimen) {
        double[] values = model.project(specimen);
        float[] point = new float[values.length];
        for (int d = 0; d < point.length; d++) {
            point[d] = (float) values[d];
        }
        return point;
    }

    /** An admitted entry, with its place and its distance in the first stage, and its distance in the second. */
    record Item(RigidEntry entry, int place, double bySpectrum, double byBands) {}

    /** One pass over the list, for one thread. */
    final class Reader {
        private final float[] spectrum;
        private final float[] bands;
        private final KdTree.Order order;
        private final List<Item> admitted = new ArrayList<>();
        private final PriorityQueue<Item> waiting =
                new PriorityQueue<>(Comparator.comparingDouble(Item::byBands).thenComparingInt(Item::place));

        private Reader(RigidFeatures query) {
            bands = query.bands;
            spectrum = query.spectrum;
            order = tree.nearest(spectrum);
        }

        /** Admits the entries whose spectra are within reach, until there are {@code most} in all. */
        void admit(double reach, int most) {
            while (admitted.size() < most && order.hasNext() && order.distance() <= reach) {
                double bySpectrum = order.distance();
                admitted.add(item(entries.get(order.next()), admitted.size(), bySpectrum));
                waiting.add(admitted.get(admitted.size() - 1));
            }
        }

        /**
         * Lets {@link #next} give every entry whose spectrum is within reach and whose bands are within the limit, even
         * one that it has given before. It searches by the bands: in a large gallery they leave tens of entries where the
         * spectra leave thousands.
         */
        void admitAll(double reach, double limit) {
            byBands.within(bands, limit, index -> {
                RigidEntry entry = entries.get(index);
                double bySpectrum = Math.sqrt(KdTree.squaredDistance(spectrum, entry.features.spectrum, 0));
                if (bySpectrum <= reach) {
                    waiting.add(item(entry, admitted.size() + index, bySpectrum));
                }
            });
        }

        private Item item(RigidEntry entry, int place, double bySpectrum) {
            return new Item(
                    entry, place, bySpectrum, Math.sqrt(KdTree.squaredDistance(bands, entry.features.bands, 0)));
        }

        /** The entry at a place of the first stage, which is admitted if need be; null past the end. */
        @Nullable
        Item at(int place) {
            admit(Double.POSITIVE_INFINITY, place + 1);
            return place < admitted.size() ? admitted.get(place) : null;
        }

        /** Takes the admitted entry whose bands are nearest, if they are within the limit. */
        @Nullable
        Item next(double limit) {
            return waiting.isEmpty() || waiting.element().byBands() > limit ? null : waiting.remove();
        }
    }
}
