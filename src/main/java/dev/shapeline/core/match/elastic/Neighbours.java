package dev.shapeline.core.match.elastic;

import dev.shapeline.core.descriptor.Specimen;
import dev.shapeline.core.match.profile.Nearest;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Each entry's nearest other entries, with their elastic distances: all that is measured within a gallery. Blind to
 * labels and sizes. Neighbours are drawn from a cohort of bounded size, so that the cost grows only linearly with a
 * large gallery. Immutable.
 */
final class Neighbours {
    static final Neighbours NONE = new Neighbours(List.of(), List.of(), new int[0], List.of());

    private static final int COUNT = 24;
    private static final int COHORT = 2_048;

    /** A neighbour, by its position in the gallery. */
    record Link(int entry, double coarse, double distance) {}

    private static final double UNMEASURED = -1;

    private final List<Specimen> entries;
    private final List<Signature> signatures;
    private final int[] cohort;
    private final List<List<Link>> links;

    private Neighbours(List<Specimen> entries, List<Signature> signatures, int[] cohort, List<List<Link>> links) {
        this.entries = entries;
        this.signatures = signatures;
        this.cohort = cohort;
        this.links = links;
    }

    List<Signature> signatures() {
        return signatures;
    }

    /** Empty only for the one entry of a gallery. */
    List<Link> of(int entry) {
        return links.get(entry);
    }

    /** The neighbours within another gallery: the same as if nothing were reused. */
    Neighbours over(List<Specimen> changed) {
        return over(changed, COHORT);
    }

    Neighbours over(List<Specimen> changed, int cohortSize) {
        Map<Specimen, Integer> positions = new HashMap<>();
        IntStream.range(0, entries.size()).forEach(i -> positions.put(entries.get(i), i));
        int[] before = changed.stream()
                .mapToInt(entry -> positions.getOrDefault(entry, -1))
                .toArray();
        List<Signature> all = IntStream.range(0, before.length)
                .mapToObj(i -> before[i] < 0 ? Signature.of(changed.get(i).silhouette()) : signatures.get(before[i]))
                .toList();

        int[] members = cohort(changed, cohortSize);
        int[] memberNow = new int[entries.size()];
        Arrays.fill(memberNow, -1);
        Arrays.stream(members).filter(i -> before[i] >= 0).forEach(i -> memberNow[before[i]] = i);
        Pool everyone = Pool.of(members, all);
        Pool newcomers = Pool.of(
                Arrays.stream(members)
                        .filter(i -> Arrays.binarySearch(cohort, before[i]) < 0)
                        .toArray(),
                all);

        List<List<Link>> found = new ArrayList<>();
        for (int i = 0; i < before.length; i++) {
            List<Link> old = before[i] < 0 ? List.of() : links.get(before[i]);
            List<Link> kept = old.stream()
                    .filter(link -> memberNow[link.entry()] >= 0)
                    .map(link -> new Link(memberNow[link.entry()], link.coarse(), link.distance()))
                    .toList();
            // While an entry keeps all its neighbours, only a newcomer can displace one.
            Pool pool = before[i] >= 0 && kept.size() == old.size() ? newcomers : everyone;
            found.add(pool.members.length == 0 ? kept : search(i, kept, pool, all));
        }
        return new Neighbours(changed, all, members, found);
    }

    /** The nearest among the known links and the pool. Only those that are new are aligned. */
    private static List<Link> search(int self, List<Link> known, Pool pool, List<Signature> all) {
        Probe probe = Probe.of(all.get(self));
        double[] coarse = pool.correlator.distances(probe);
        List<Link> offered = new ArrayList<>(known);
        for (int lane : Nearest.of(coarse, COUNT, lane -> pool.members[lane] != self)) {
            if (known.stream().noneMatch(link -> link.entry() == pool.members[lane])) {
                offered.add(new Link(pool.members[lane], coarse[lane], UNMEASURED));
            }
        }
        offered.sort(Comparator.comparingDouble(Link::coarse).thenComparingInt(Link::entry));
        List<Link> nearest = offered.subList(0, Math.min(COUNT, offered.size()));
        List<Signature> fresh = nearest.stream()
                .filter(link -> link.distance() == UNMEASURED)
                .map(link -> all.get(link.entry()))
                .toList();
        if (!fresh.isEmpty()) {
            var alignments = Alignment.of(probe, fresh).iterator();
            nearest.replaceAll(link -> link.distance() == UNMEASURED
                    ? new Link(link.entry(), link.coarse(), alignments.next().distance())
                    : link);
        }
        return List.copyOf(nearest);
    }

    /** Positions in ascending order. Chosen by a hash of the id, so that one new entry changes at most one member. */
    private static int[] cohort(List<Specimen> entries, int size) {
        double[] lots = entries.stream()
                .mapToDouble(entry -> entry.id().hashCode() * 0x9E3779B9)
                .toArray();
        int[] members = Nearest.of(lots, size, i -> true);
        Arrays.sort(members);
        return members;
    }

    /** Entries that can be searched. */
    private static final class Pool {
        final int[] members;
        final Correlator correlator;

        private Pool(int[] members, Correlator correlator) {
            this.members = members;
            this.correlator = correlator;
        }

        static Pool of(int[] members, List<Signature> all) {
            return new Pool(
                    members,
                    new Correlator(Arrays.stream(members).mapToObj(all::get).toList()));
        }
    }
}
