package dev.shapeline.study.report;

import static java.util.Objects.requireNonNullElse;

import dev.shapeline.core.gallery.GalleryState;
import dev.shapeline.core.inspect.Fit;
import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.match.answer.Cause;
import dev.shapeline.core.match.answer.Verdict;
import dev.shapeline.core.shape.Measure;
import dev.shapeline.core.shape.Measurement;
import dev.shapeline.line.client.GalleryClient;
import dev.shapeline.line.client.GivenHistory;
import dev.shapeline.line.client.Revision;
import dev.shapeline.line.event.DeadLetter;
import dev.shapeline.line.event.MatchEvent;
import dev.shapeline.line.kafka.Cluster;
import dev.shapeline.study.replay.PastOutcomes;
import dev.shapeline.study.replay.Range;
import dev.shapeline.study.replay.Run;
import dev.shapeline.support.Numbers;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.LongFunction;

/** Everything that a shift's report says, gathered as the outcomes stream past. Its memory does not grow with the parts. */
public final class ShiftFigures implements PastOutcomes.Sink {
    /** In the place of a verdict, for a dead letter. */
    static final String NO_ANSWER = "NO_ANSWER";

    /** Labels and cameras are text that senders choose, so each table is bounded. */
    private static final int MOST_ROWS = 5_000;

    private static final int MOST_CHARACTERISTICS = 2_000;
    private static final int MOST_CAMERAS = 32;
    private static final String OTHERS = "(others)";
    private static final Revision NO_GALLERY = new Revision(GalleryState.EMPTY);

    /** What parts are counted by, with the columns that name a row. */
    enum Table {
        VERDICT,
        CAUSE,
        BIN,
        LABEL;

        List<String> columns() {
            return switch (this) {
                case VERDICT -> List.of("verdict");
                case CAUSE -> List.of("cause", "verdict");
                case BIN -> List.of("bin", "recipe", "cause");
                case LABEL -> List.of("label", "verdict");
            };
        }
    }

    /** A row of a table: a text for each of its columns. */
    record Count(List<String> names, long parts) {}

    private final LongFunction<Revision> revisions;
    private final Map<Table, Map<List<String>, Long>> counts = new EnumMap<>(Table.class);
    private final Map<Characteristic.Key, Characteristic> characteristics = new LinkedHashMap<>();
    private final Map<String, RejectTrend> rejects = new TreeMap<>();
    private final GivenBins bins = new GivenBins();
    private final LongSummaryStatistics times = new LongSummaryStatistics();
    private final Map<Long, String> missing = new TreeMap<>();
    private final Set<String> notes = new LinkedHashSet<>();

    /** {@code revisions} throws {@link IllegalArgumentException} for one that it cannot rebuild. */
    ShiftFigures(LongFunction<Revision> revisions) {
        this.revisions = revisions;
    }

    /** Reads a range of a line's past. */
    public static ShiftFigures read(Cluster cluster, Range range, Run run) {
        PastOutcomes outcomes = new PastOutcomes(cluster, range, run);
        ShiftFigures figures = new ShiftFigures(GalleryClient.of(cluster)::revision);
        PastOutcomes.Gaps gaps = outcomes.read(figures);
        if (figures.parts() > 0) {
            new GivenHistory(cluster).read(Instant.ofEpochMilli(figures.times.getMin()), figures.bins::given);
        }
        figures.end(gaps);
        return figures;
    }

    @Override
    public void answer(MatchEvent event, long time) {
        Answer answer = event.answer();
        String verdict = answer.verdict().name();
        String camera = requireNonNullElse(event.camera(), "");
        times.accept(time);
        count(Table.VERDICT, verdict);
        if (answer.verdict() != Verdict.MATCHED) {
            count(Table.CAUSE, requireNonNullElse(answer.cause(), Cause.OTHER).name(), verdict);
        }
        bins.decided(event.source(), answer.bin(), answer.recipe());
        rejects.computeIfAbsent(
                        rejects.size() < MOST_CAMERAS || rejects.containsKey(camera) ? camera : OTHERS,
                        key -> new RejectTrend())
                .add(time, answer.verdict() != Verdict.MATCHED);
        if (answer.label() != null) {
            count(Table.LABEL, answer.label(), verdict);
            if (answer.fit() != null && !answer.candidates().isEmpty()) {
                follow(event, answer.label(), camera, answer.fit(), time);
            }
        }
    }

    @Override
    public void deadLetter(DeadLetter letter, long time) {
        times.accept(time);
        bins.decided(letter.source(), 0, null);
        count(Table.VERDICT, NO_ANSWER);
        count(Table.CAUSE, letter.cause().name(), NO_ANSWER);
    }

    /** Ends the reading, and notes what it passed over. */
    void end(PastOutcomes.Gaps gaps) {
        bins.rows((row, parts) ->
                counts.computeIfAbsent(Table.BIN, key -> new HashMap<>()).put(row, parts));
        if (bins.withheld() > 0) {
            notes.add("Good parts that got bin 0, for the causes in the table of bins: "
                    + Numbers.count(bins.withheld()) + ".");
        }
        if (bins.unrecorded() > 0) {
            notes.add(
                    "Parts with no record of what they were given, which count under the bin that they were meant for: "
                            + Numbers.count(bins.unrecorded()) + ".");
        }
        if (gaps.expired()) {
            notes.add("Kafka has deleted older records, so the start of this range may be missing.");
        }
        if (gaps.repeats() > 0) {
            notes.add("Repeated outcomes, which count once: " + Numbers.count(gaps.repeats()) + ".");
        }
        if (gaps.undecodable() > 0) {
            notes.add("Records that could not be read, and are left out: " + Numbers.count(gaps.undecodable()) + ".");
        }
        missing.values().stream()
                .findFirst()
                .ifPresent(fault -> notes.add("Some measures have no limits and no Ppk here: " + fault + "."));
    }

    /** Empty if it cannot be rebuilt. */
    private Revision revision(long number) {
        try {
            return missing.containsKey(number) ? NO_GALLERY : revisions.apply(number);
        } catch (IllegalArgumentException e) {
            missing.put(number, e.getMessage());
            return NO_GALLERY;
        }
    }

    /** A flawed part counts in the statistics, but is not charted: a chip says nothing of the tool's wear. */
    private void follow(MatchEvent event, String label, String camera, Fit fit, long time) {
        Revision then = revision(event.galleryRevision());
        int setup = Objects.hash(then.digest(label, event.camera()), event.settings());
        boolean sound =
                event.answer().verdict() == Verdict.MATCHED || event.answer().cause() == Cause.MEASURE;
        BiConsumer<Characteristic.Key, Measurement> add =
                (key, taken) -> characteristic(key).ifPresent(one -> {
                    one.count(taken.value(), taken.ok());
                    if (sound && taken.value() != null) {
                        one.chart(time, taken.value(), setup);
                    }
                });
        double share = fit.deviation().max() / requireNonNullElse(fit.tolerance(), Double.NaN);
        if (Double.isFinite(share)) {
            add.accept(
                    new Characteristic.Key(label, camera, null, null, Characteristic.DEVIATION_LIMIT),
                    Cause.leavesADeviation(event.answer().cause())
                            ? new Measurement("", Characteristic.DEVIATION_LIMIT * share, share <= 1)
                            : new Measurement("", null, false));
        }
        for (Measurement taken : fit.measurements()) {
            Optional<Measure> limits =
                    then.measure(event.answer().candidates().get(0).entryId(), taken.name());
            add.accept(
                    new Characteristic.Key(
                            label,
                            camera,
                            taken.name(),
                            limits.map(Measure::min).orElse(null),
                            limits.map(Measure::max).orElse(null)),
                    taken);
        }
    }

    private Optional<Characteristic> characteristic(Characteristic.Key key) {
        if (characteristics.size() >= MOST_CHARACTERISTICS && !characteristics.containsKey(key)) {
            notes.add("Only the first " + Numbers.count(MOST_CHARACTERISTICS)
                    + " deviations and measures have statistics.");
            return Optional.empty();
        }
        return Optional.of(characteristics.computeIfAbsent(key, Characteristic::new));
    }

    private void count(Table table, String... names) {
        Map<List<String>, Long> rows = counts.computeIfAbsent(table, key -> new HashMap<>());
        List<String> row = List.of(names);
        rows.merge(
                rows.size() < MOST_ROWS || rows.containsKey(row) ? row : Collections.nCopies(names.length, OTHERS),
                1L,
                Long::sum);
    }

    /** Answers and dead letters together. */
    public long parts() {
        return times.getCount();
    }

    /** What a reader must know to trust the figures. */
    public List<String> notes() {
        return List.copyOf(notes);
    }

    GivenBins bins() {
        return bins;
    }

    LongSummaryStatistics times() {
        return times;
    }

    long parts(String verdict) {
        return counts.getOrDefault(Table.VERDICT, Map.of()).getOrDefault(List.of(verdict), 0L);
    }

    /** The commonest first. */
    List<Count> counts(Table table) {
        return counts.getOrDefault(table, Map.of()).entrySet().stream()
                .map(row -> new Count(row.getKey(), row.getValue()))
                .sorted(Comparator.comparingLong(Count::parts)
                        .reversed()
                        .thenComparing(row -> row.names().toString()))
                .toList();
    }

    List<Characteristic> characteristics() {
        return characteristics.values().stream()
                .sorted(Comparator.comparing(one -> one.key, Characteristic.Key.BY_NAME))
                .toList();
    }

    /** By camera. */
    Map<String, RejectTrend> rejects() {
        return rejects;
    }
}
