package dev.shapeline.input;

import static java.util.Objects.requireNonNull;

import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.match.rigid.SampleMap;
import dev.shapeline.core.shape.Tracing;
import dev.shapeline.core.shape.Tracing.Way;
import dev.shapeline.input.photo.Trial;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Chooses how to trace a camera's photos: the way under which each label's samples agree best, and follow the photos' edges.
 * Silhouettes are traced the plain way, and any other way must be clearly better than that.
 *
 * @param tracing with a step above 0 unless the photos are silhouettes
 * @param remarks what to tell the user
 */
public record TracingChoice(Tracing tracing, List<String> remarks) {
    /** The photos that are tried, of so many labels. Each takes about a second for each megapixel. */
    private static final int MOST_PHOTOS = 16;

    private static final int MOST_OF_A_LABEL = 12;
    private static final int MOST_LABELS = 4;

    /** So many show whether the photos are silhouettes, and whether their ground is a lit field. */
    private static final int GLANCES = 4;

    /** Parts on a field lie at distances from its centre that differ by this share of its width. A plate's holes do not. */
    private static final double MOVES = 0.015;

    /** Gaps are held between these, in pixels and as a share of a part's length: below is noise, and above another shape. */
    private static final double LEAST_GAP = 1;

    private static final double UNLIKE = 0.1;

    /** A cost is the logarithm of a gap, so this asks for gaps a fifth smaller than the plain way's. */
    private static final double CLEARLY = 0.25;

    /** What a doubt of 1 costs, and the loss of one bore in each photo. */
    private static final double DOUBT = 2;

    private static final double LOST_BORE = 1.5;

    /** Samples whose usual gap is above this share of their length disagree. */
    private static final double POOR = 0.04;

    /** A photo to teach. {@code trial} decodes it, and gives null for a mask. */
    public record Sample(String label, Supplier<@Nullable Trial> trial) {}

    private record Tried(String label, Map<Way, Trial.Result> results) {}

    /** {@code gaps}: from each sample to its nearest fellow. */
    private record Score(Way way, double cost, List<SampleMap.Gap> gaps) {
        SampleMap.Gap usual() {
            return gaps.stream()
                    .sorted(Comparator.comparingDouble(SampleMap.Gap::share))
                    .toList()
                    .get(gaps.size() / 2);
        }

        String agreement() {
            return gaps.isEmpty() || usual().share() >= UNLIKE
                    ? "not at all"
                    : String.format(Locale.ROOT, "to %.1f px", usual().size());
        }
    }

    /**
     * Tries the ways that are open on some of the samples.
     *
     * @param stated the way that the user wants, which wins
     * @param kept how the photos of entries that stay were traced. A line cannot trace them anew, so it wins over the samples
     */
    public static TracingChoice of(List<Sample> samples, @Nullable Tracing stated, @Nullable Tracing kept) {
        if (stated == null && kept != null && kept.isFrontLit()) {
            return new TracingChoice(kept, List.of());
        }
        List<Sample> few = few(samples);
        List<Sample> glanced = spread(few, GLANCES);
        List<Glance> glances = glanced.parallelStream()
                .map(Glance::at)
                .filter(Objects::nonNull)
                .toList();
        boolean field = kept != null
                ? kept.litField()
                : glances.stream().anyMatch(Glance::field)
                        || (glances.stream().allMatch(one -> one.offset >= 0) && partsMove(few));
        boolean silhouettes = 2
                        * glances.stream()
                                .filter(one -> field ? one.silhouetteInField : one.silhouette)
                                .count()
                > glances.size();
        Tracing plain =
                Tracing.PLAIN.withLitField(field).withStep(silhouettes || glances.isEmpty() ? 0 : Tracing.ANY_STEP);
        if (stated != null || !plain.isFrontLit()) {
            Tracing tracing = plain.withWay(stated != null ? stated.way() : kept != null ? kept.way() : Way.CONTRAST);
            return new TracingChoice(
                    tracing, field && kept == null ? List.of("photos are traced " + tracing.description()) : List.of());
        }
        List<Score> scores = scores(few, field);
        Score usual = scores.get(0);
        Score best = scores.stream()
                .min(Comparator.comparingDouble(Score::cost))
                .filter(one -> one.cost < usual.cost - CLEARLY)
                .orElse(usual);
        Tracing chosen = plain.withWay(best.way);
        if (kept != null) {
            return new TracingChoice(
                    plain.withWay(kept.way()),
                    chosen.tracesLike(kept)
                            ? List.of()
                            : List.of(
                                    "these photos would be traced better " + chosen.description()
                                            + ", but are traced as the other entries were: to change that, teach all labels again in one command, with --replace"));
        }
        return new TracingChoice(chosen, remarks(chosen, best, usual));
    }

    /** Each label is asked by itself, since two kinds of plate have their holes at different places. */
    private static boolean partsMove(List<Sample> samples) {
        return byLabel(samples).stream().anyMatch(label -> {
            double[] offsets = label.parallelStream()
                    .map(sample -> sample.trial.get())
                    .filter(Objects::nonNull)
                    .mapToDouble(Trial::offsetInField)
                    .sorted()
                    .toArray();
            // A plate of which most samples agree is a plate, although some are flawed.
            int half = offsets.length / 2;
            return half > 0
                    && IntStream.range(half, offsets.length).allMatch(i -> offsets[i] - offsets[i - half] > MOVES);
        });
    }

    private record Glance(boolean field, double offset, boolean silhouette, boolean silhouetteInField) {
        static @Nullable Glance at(Sample sample) {
            Trial trial = sample.trial.get();
            return trial == null
                    ? null
                    : new Glance(
                            trial.showsField(),
                            trial.offsetInField(),
                            trial.isSilhouette(),
                            trial.onGround(true).isSilhouette());
        }
    }

    private static List<String> remarks(Tracing chosen, Score best, Score usual) {
        List<String> remarks = new ArrayList<>();
        if (!chosen.tracesLike(Tracing.PLAIN)) {
            remarks.add("photos are traced " + chosen.description()
                    + (best.gaps.isEmpty()
                            ? ". That rests on one sample for each label: teach several at once to test it"
                            : ". The samples then agree " + best.agreement()
                                    + (best.equals(usual) ? "" : ", and by plain contrast " + usual.agreement())));
        }
        if (!best.gaps.isEmpty() && best.usual().share() > POOR) {
            remarks.add(
                    "the samples agree poorly however their photos are traced. If they show one part lying one way, look at"
                            + " the outlines with --show-taught, and try a ground of another colour, softer light or a backlight");
        }
        return remarks;
    }

    private static List<List<Sample>> byLabel(List<Sample> samples) {
        return samples.stream()
                .collect(Collectors.groupingBy(Sample::label, LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .toList();
    }

    private static List<Sample> few(List<Sample> samples) {
        List<List<Sample>> labels = byLabel(samples);
        List<List<Sample>> several =
                labels.stream().filter(label -> label.size() > 1).toList();
        List<List<Sample>> chosen = several.isEmpty() ? spread(labels, MOST_OF_A_LABEL) : spread(several, MOST_LABELS);
        return chosen.stream()
                .flatMap(label -> spread(label, Math.min(MOST_OF_A_LABEL, MOST_PHOTOS / chosen.size())).stream())
                .toList();
    }

    private static <T> List<T> spread(List<T> all, int most) {
        int count = Math.min(most, all.size());
        return IntStream.range(0, count)
                .mapToObj(i -> all.get((int) ((long) i * all.size() / count)))
                .toList();
    }

    /** The plain way comes first. */
    private static List<Score> scores(List<Sample> samples, boolean field) {
        List<Tried> photos = samples.parallelStream()
                .map(sample -> {
                    Trial trial = sample.trial.get();
                    return new Tried(
                            sample.label,
                            trial == null ? Map.of() : trial.onGround(field).results());
                })
                .filter(tried -> !tried.results.isEmpty())
                .toList();
        List<Way> ways = Arrays.stream(Way.values())
                .filter(way -> photos.stream().allMatch(photo -> photo.results.containsKey(way)))
                .toList();
        return ways.parallelStream().map(way -> score(way, photos)).toList();
    }

    private static Score score(Way way, List<Tried> photos) {
        Map<String, List<Ring>> outlines = new LinkedHashMap<>();
        double cost = 0;
        for (Tried photo : photos) {
            Trial.Result result = requireNonNull(photo.results.get(way));
            int bores = photo.results.values().stream()
                    .mapToInt(Trial.Result::holes)
                    .max()
                    .orElseThrow();
            cost += (DOUBT * result.doubt() + LOST_BORE * (bores - result.holes()) / Math.max(1, bores))
                    / photos.size();
            // The largest alone, so that no way gains by finding many crumbs that are alike.
            result.outlines().stream()
                    .max(Comparator.comparingDouble(ring -> Math.abs(ring.signedArea())))
                    .ifPresent(outlines.computeIfAbsent(photo.label, label -> new ArrayList<>())::add);
        }
        List<SampleMap.Gap> gaps = outlines.values().stream()
                .flatMap(label -> SampleMap.gapsToNearest(label).stream())
                .toList();
        double gained = gaps.stream()
                .mapToDouble(gap -> Math.min(0, Math.log(Math.max(gap.size(), LEAST_GAP) / gap.diameter() / UNLIKE)))
                .sum();
        return new Score(way, cost + gained / photos.size(), gaps);
    }
}
