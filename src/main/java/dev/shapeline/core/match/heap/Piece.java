package dev.shapeline.core.match.heap;

import dev.shapeline.core.geometry.EdgeIndex;
import dev.shapeline.core.geometry.Similarity;
import dev.shapeline.core.inspect.Inspection;
import dev.shapeline.core.inspect.Template;
import dev.shapeline.core.inspect.Workpiece;
import dev.shapeline.core.match.fit.Icp;
import dev.shapeline.core.match.fit.RigidEntry;
import dev.shapeline.core.shape.Boundary;
import dev.shapeline.core.shape.NearestMap;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One entry in one pose inside a heap, and the heap's samples that it explains. For one thread. */
final class Piece {
    /** A sample lies on a piece within the entry's tolerance, but at most this share of its diameter or these pixels. */
    private static final double NEAR_SHARE = 0.01;

    private static final double NEAR_PIXELS = 2.5;

    /** A sample that contradicts the pose costs as much as this many that agree. */
    private static final double CONTRADICTION = 3;

    /** No use of a gap tells those apart that are this many times as far as near. */
    private static final double FAR = 3;

    /** Rounding to whole samples leaves no step along a ring this many times the mean. */
    private static final double LONGEST_STEP = 1.1;

    private static final int STRAYS = 4;
    private static final int FIT_SAMPLES = 96;
    private static final int ROUNDS = 6;

    final RigidEntry entry;
    final Template template;

    /** From the heap's units to the entry's. */
    final Similarity pose;

    final BitSet explained;

    /** How many samples the heap would have along the entry's whole boundary. */
    final double samples;

    /** The same for where the entry sticks out of the heap, and the heap's samples that lie in its material. */
    final double contradicted;

    private final Workpiece heap;
    private final double near;
    private final float[] gaps;
    private List<Piece> inspectedAmong = List.of();
    private @Nullable Inspection inspection;

    private Piece(Workpiece heap, NearestMap map, RigidEntry entry, Template template, Similarity pose) {
        this.heap = heap;
        this.entry = entry;
        this.template = template;
        this.pose = pose;
        Boundary seen = heap.boundary;
        double pixel = seen.pixel * pose.scale();
        near = Math.min(
                template.tolerance(pixel),
                Math.max(
                        NEAR_SHARE * template.boundary.diameter(),
                        NEAR_PIXELS * Math.max(pixel, template.boundary.pixel)));
        samples = template.boundary.length / pose.scale() * seen.x.length / seen.length;
        gaps = gaps(heap, entry, template, pose, near, 1);
        long[] words = new long[gaps.length / Long.SIZE + 1];
        int inside = 0;
        for (int i = 0; i < gaps.length; i++) {
            words[i / Long.SIZE] |= Math.abs(gaps[i]) <= near ? 1L << i : 0;
            inside += gaps[i] < -near ? 1 : 0;
        }
        explained = BitSet.valueOf(words);
        Similarity back = pose.inverse();

        int[] probes = template.boundary.spread(FIT_SAMPLES, 0);
        int outside = 0;
        for (int i : probes) {
            double gap = map.distance(
                    back.x(template.boundary.x[i], template.boundary.y[i]),
                    back.y(template.boundary.x[i], template.boundary.y[i]));
            outside += (gap - seen.inset) * pose.scale() > near ? 1 : 0;
        }
        contradicted = inside + samples * outside / probes.length;
    }

    /**
     * Fits an entry from a rough pose.
     *
     * @param usable the heap's samples that may pull it
     */
    static Piece fit(
            Workpiece heap, NearestMap map, RigidEntry entry, Template template, Similarity start, BitSet usable) {
        Similarity pose = start;
        boolean scaleFree = heap.isOfFreeSize(template);
        double step = heap.boundary.length / heap.boundary.x.length * start.scale();
        int stride = (int) Math.max(1, template.boundary.length / step / FIT_SAMPLES);
        for (double reach : new double[] {HeapLeads.ROUGH, HeapLeads.ROUGH / 3}) {
            float[] gaps = gaps(heap, entry, template, pose, reach, stride);
            int[] close = within(gaps, 1.5 * reach, usable, stride);
            heap.budget.spend((long) ROUNDS * close.length);
            pose = close.length < 4
                    ? pose
                    : Icp.refine(heap.boundary, close, template, pose, scaleFree, reach / 2, ROUNDS);
        }
        return new Piece(heap, map, entry, template, pose);
    }

    private static int[] within(float[] gaps, double limit, BitSet usable, int stride) {
        int[] found = new int[gaps.length / stride + 1];
        int count = 0;
        for (int i = 0; i < gaps.length; i += stride) {
            found[count] = i;
            count += Math.abs(gaps[i]) <= limit && usable.get(i) ? 1 : 0;
        }
        return Arrays.copyOf(found, count);
    }

    /** The signed gap to the entry of every {@code stride}th sample that is about it; infinite for the others. */
    private static float[] gaps(
            Workpiece heap, RigidEntry entry, Template template, Similarity pose, double near, int stride) {
        Boundary seen = heap.boundary;
        float[] gaps = new float[seen.x.length];
        Arrays.fill(gaps, Float.POSITIVE_INFINITY);
        EdgeIndex.Cursor cursor = template.edges.cursor();
        double reach = entry.quarters().reach() + 2 * near;
        double bias = seen.inset * pose.scale() - template.boundary.inset;
        double perStride = 1 / (LONGEST_STEP * stride * pose.scale() * seen.length / seen.x.length);
        double slack = template.edges.slack();
        int measured = 0;
        for (int i = 0, ring = 0; i < gaps.length; i += stride) {
            while (i >= seen.ringStart[ring + 1]) {
                ring++;
            }
            double x = pose.x(seen.x[i], seen.y[i]);
            double y = pose.y(seen.x[i], seen.y[i]);
            if (x * x + y * y <= reach * reach) {
                cursor.find(x, y, near / 2);
                // Across a narrow gap the edge of another part is near too, but faces the other way.
                int next = i + 1 < seen.ringStart[ring + 1] ? i + 1 : i;
                int before = next == i ? i - 1 : i;
                double alongX = pose.x(seen.x[next], seen.y[next]) - pose.x(seen.x[before], seen.y[before]);
                double alongY = pose.y(seen.x[next], seen.y[next]) - pose.y(seen.x[before], seen.y[before]);
                double facing = (alongY * cursor.normalX - alongX * cursor.normalY) * (pose.mirrored() ? -1 : 1);
                boolean opposed = cursor.distance + bias > -near
                        && facing < 0
                        && 2 * facing * facing > alongX * alongX + alongY * alongY;
                gaps[i] = opposed ? Float.POSITIVE_INFINITY : (float) (cursor.distance + bias);
                measured++;
                // A sample that is far outside leaves those within its margin outside too.
                int skipped = (int) ((cursor.distance - FAR * near - slack) * perStride);
                i += stride * Math.max(0, Math.min(skipped, (seen.ringStart[ring + 1] - 1 - i) / stride));
            }
        }
        heap.budget.spend(measured + gaps.length / 16);
        return gaps;
    }

    /** One unit of the heap in mm or in the entry's own units, if it is this entry. */
    double scale() {
        return template.unit * pose.scale();
    }

    /** How many of some samples it explains. */
    int explains(BitSet among) {
        BitSet both = (BitSet) among.clone();
        both.and(explained);
        return both.cardinality();
    }

    /** The same, with loose samples counting less, and less what contradicts it. */
    double score(BitSet among) {
        double sum = 0;
        for (int i = explained.nextSetBit(0); i >= 0; i = explained.nextSetBit(i + 1)) {
            sum += among.get(i) ? 1 - Math.abs(gaps[i]) / near : 0;
        }
        return sum - CONTRADICTION * contradicted;
    }

    /** The rms gap at some samples, in the heap's units; a sample that is far off counts as three times as far as near. */
    double rms(BitSet among) {
        return Math.sqrt(among.stream()
                        .mapToDouble(i -> Math.min(Math.abs(gaps[i]), FAR * near))
                        .map(gap -> gap * gap)
                        .average()
                        .orElse(0))
                / pose.scale();
    }

    /** Whether it explains some samples, but for a stray or two where it meets a neighbour. */
    boolean explainsAll(BitSet among, double slack) {
        return among.stream().filter(i -> Math.abs(gaps[i]) > slack * near).count() <= STRAYS;
    }

    /** From a point to this piece's edge, in the heap's units: negative in its material. */
    double distance(double x, double y) {
        EdgeIndex.Cursor cursor = template.edges.cursor();
        cursor.settle(pose.x(x, y), pose.y(x, y));
        return (cursor.distance - template.boundary.inset) / pose.scale();
    }

    /** Whether a point lies in this piece, or in the sliver beside it that a camera fills in. */
    boolean covers(double x, double y) {
        double atX = pose.x(x, y);
        double atY = pose.y(x, y);
        double reach = entry.quarters().reach() + 2 * near;
        return atX * atX + atY * atY <= reach * reach && distance(x, y) * pose.scale() <= near;
    }

    /** The share of its boundary that another piece covers. */
    double shareUnder(Piece other) {
        Boundary taught = template.boundary;
        Similarity back = pose.inverse();
        int[] probes = taught.spread(FIT_SAMPLES, 0);
        long hidden = Arrays.stream(probes)
                .filter(i -> other.covers(back.x(taught.x[i], taught.y[i]), back.y(taught.x[i], taught.y[i])))
                .count();
        return (double) hidden / probes.length;
    }

    /** Inspects what is seen of it, where other pieces may hide the rest. Among the same pieces, that is done once. */
    Inspection inspect(List<Piece> others) {
        if (inspection == null || !others.equals(inspectedAmong)) {
            inspectedAmong = others;
            inspection = Inspection.inHeap(
                    heap, template, pose, (x, y) -> others.stream().anyMatch(other -> other.covers(x, y)));
        }
        return inspection;
    }
}
