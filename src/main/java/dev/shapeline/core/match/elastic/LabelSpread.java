package dev.shapeline.core.match.elastic;

import static java.util.Objects.requireNonNullElse;

import dev.shapeline.core.descriptor.Specimen;
import dev.shapeline.core.shape.Size;
import dev.shapeline.core.shape.Unit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;

/** How much each label of a gallery varies in shape and size, and from that what is accepted as one of it. */
final class LabelSpread {
    /** The limit, as a multiple of the usual distance from a sample to the nearest other one of its label. */
    private static final double SPREADS = 1.25;

    /** Samples' worth of trust in what is known before a label's own samples are seen. */
    private static final double PRIOR_WEIGHT = 2;

    /** Nearer than this, two samples are views of one specimen and say nothing about how its kind varies. */
    private static final double SAME_SPECIMEN = Signature.GRAIN;

    /** Farther than this, they are two forms of the label, such as a nut lying flat and on edge, and say nothing either. */
    private static final double OTHER_FORM = 1;

    /** No limit is tighter than the noise of a camera. */
    private static final double TIGHTEST = 0.35;

    /** The limit where nothing tells how a label varies. */
    private static final double UNINFORMED = 0.8;

    /** Such a label also reaches no farther than this share of the way to the nearest other label. */
    private static final double REACH = 0.9;

    /** The standard deviation of the logarithm of size that is assumed before samples show otherwise. */
    private static final double SIZE_SPREAD = 0.08;

    private final double[] limits;
    private final int[] specimens;
    private final List<Size> sizes;
    private final double[] sizeSpreads;

    LabelSpread(List<Specimen> entries, Neighbours neighbours) {
        int n = entries.size();
        limits = new double[n];
        specimens = new int[n];
        sizeSpreads = new double[n];
        sizes = entries.stream().map(entry -> size(entry, entry.taughtUnit())).toList();
        double[] toKin = new double[n];
        double[] toOther = new double[n];
        Arrays.fill(toKin, Double.POSITIVE_INFINITY);
        Arrays.fill(toOther, Double.POSITIVE_INFINITY);
        Map<String, List<Integer>> labels = new LinkedHashMap<>();
        for (int i = 0; i < n; i++) {
            String label = entries.get(i).label();
            labels.computeIfAbsent(label, key -> new ArrayList<>()).add(i);
            for (Neighbours.Link link : neighbours.of(i)) {
                if (!entries.get(link.entry()).label().equals(label)) {
                    toOther[i] = Math.min(toOther[i], link.distance());
                } else if (link.distance() > SAME_SPECIMEN && link.distance() < OTHER_FORM) {
                    toKin[i] = Math.min(toKin[i], link.distance());
                }
            }
        }
        double pooled = Arrays.stream(toKin).filter(Double::isFinite).average().orElse(0);
        for (List<Integer> members : labels.values()) {
            DoubleSummaryStatistics kin = known(toKin, members).summaryStatistics();
            double usual = (kin.getSum() + PRIOR_WEIGHT * pooled) / (kin.getCount() + PRIOR_WEIGHT);
            Map<Unit, Double> spreads = new HashMap<>();
            for (int i : members) {
                double limit = kin.getCount() > 0 ? SPREADS * usual : Math.min(UNINFORMED, REACH * toOther[i]);
                limits[i] = Math.max(TIGHTEST, limit);
                sizeSpreads[i] = spreads.computeIfAbsent(sizes.get(i).unit(), unit -> sizeSpread(members, unit));
                specimens[i] = (int) kin.getCount();
            }
        }
    }

    /** By the root of the outline's area, which a bend does not change. */
    static Size size(Specimen specimen, Unit unit) {
        return new Size(
                unit,
                requireNonNullElse(specimen.shape().mmPerUnit(), 1.0)
                        * Math.sqrt(specimen.silhouette().outline().signedArea()));
    }

    /** How many times an entry's size another is; NaN unless the two are in one measure. */
    double growth(int entry, Size size) {
        return size.over(sizes.get(entry));
    }

    /** The largest elastic distance at which a query is taken for one of this entry's label. */
    double limit(int entry) {
        return limits[entry];
    }

    /** How many samples of this entry's label show how it varies. Copies of one specimen do not. */
    int specimens(int entry) {
        return specimens[entry];
    }

    /** How far a size is from the entry's, in standard deviations of its label; 0 when either is not known. */
    double sizeGap(int entry, Size size) {
        double gap = Math.abs(StrictMath.log(growth(entry, size))) / sizeSpreads[entry];
        return Double.isNaN(gap) ? 0 : gap;
    }

    /** The same between two entries. Bare staircases also meet queries of no unit, on whose verdict no size may bear. */
    double sizeGapBetween(int entry, int other) {
        return sizes.get(other).unit().kind() == Unit.Kind.STAIRCASE ? 0 : sizeGap(entry, sizes.get(other));
    }

    private double sizeSpread(List<Integer> members, Unit unit) {
        double[] logs = members.stream()
                .map(sizes::get)
                .filter(size -> size.unit().isSameAs(unit))
                .mapToDouble(size -> StrictMath.log(size.length()))
                .toArray();
        double mean = Arrays.stream(logs).average().orElse(0);
        double squares =
                Arrays.stream(logs).map(size -> (size - mean) * (size - mean)).sum();
        return Math.sqrt(
                (squares + PRIOR_WEIGHT * SIZE_SPREAD * SIZE_SPREAD) / (Math.max(0, logs.length - 1) + PRIOR_WEIGHT));
    }

    private static DoubleStream known(double[] values, List<Integer> members) {
        return members.stream().mapToDouble(i -> values[i]).filter(Double::isFinite);
    }
}
