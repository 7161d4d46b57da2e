package dev.shapeline.core.part.follow;

import static java.util.Objects.requireNonNull;

import dev.shapeline.core.inspect.Fit;
import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.match.answer.Cause;
import dev.shapeline.core.match.answer.Verdict;
import dev.shapeline.core.part.Part;
import dev.shapeline.core.shape.Measurement;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What a part's views come to. It is no vote: a bad view counts unless something else accounts for it, which is a speck on
 * the glass, a shadow, or noise at the very limit.
 */
final class Judgement {
    /** So many places decide a part early. Of two, a speck could have spoilt or mended one. */
    private static final int ENOUGH = 3;

    /** The same for a part with measures, whose noise this more than halves. */
    private static final int ENOUGH_TO_MEASURE = 5;

    /** The same for one that is not recognised, and may yet prove to be parts that touch. */
    private static final int ENOUGH_FOR_UNKNOWN = 8;

    /** A good part that stands for so many frames is decided, since a robot may be waiting for it. */
    private static final int STANDING = 10;

    /** Within this share of its limit, one view of a part may fall on either side. */
    private static final double MARGIN = 0.15;

    /** Good views for each that a shadow spoilt. A bolt on a real belt had 17 for 2. */
    private static final int GOOD_PER_SHADOW = 4;

    /** The most that are kept for a part's picture. */
    private static final int SHOWN = 4;

    private final Track track;
    private final Views views;
    private final Specks specks;
    private final Field field;

    /** Those that no speck accounts for, in order; and of them the good and the bad. */
    private final List<View> counted;

    private final List<View> good;
    private final List<View> bad;

    Judgement(Track track, Specks specks, Field field) {
        this.track = track;
        this.views = track.views;
        this.specks = specks;
        this.field = field;
        List<Shift> onGlass = views.all.stream()
                .flatMap(view -> view.spots().stream().filter(spot -> staysBehind(view, spot)))
                .toList();
        counted = views.all.stream()
                .filter(view -> !view.bad()
                        || view.spots().isEmpty()
                        || !view.spots().stream()
                                .allMatch(spot -> mayBeSpeck(view)
                                        && (specks.cover(spot)
                                                || onGlass.stream()
                                                        .anyMatch(at -> at.distance(spot) <= Specks.radius(field)))))
                .toList();
        good = counted.stream().filter(view -> !view.bad()).toList();
        bad = counted.stream().filter(View::bad).toList();
    }

    /** Against the light, dirt can only add to a silhouette. */
    private boolean mayBeSpeck(View view) {
        return views.shaded || !view.chipped();
    }

    /** Whether another view has a flaw at this place of the image, although the part has moved on. */
    private boolean staysBehind(View view, Shift spot) {
        return views.all.stream().filter(View::bad).anyMatch(other -> {
            double near = Math.min(Specks.radius(field), other.centre().distance(view.centre()) / 2);
            return other.spots().stream().anyMatch(at -> at.distance(spot) < near);
        });
    }

    /** Whether no further view could change the verdict. {@code wary}: whether one has, for an earlier part. */
    boolean isSettled(boolean wary) {
        if (views.all.size() >= Views.MOST || (track.doubted && !views.all.isEmpty())) {
            return true;
        }
        if (!bad.isEmpty()) {
            return isFlawed() || (good.isEmpty() && !views.shaded && bad.size() >= ENOUGH_FOR_UNKNOWN);
        }
        if (good.isEmpty() || good.stream().anyMatch(view -> view.kind() != View.Kind.GOOD)) {
            return false;
        }
        if (views.stood >= STANDING && counted.size() == views.all.size() && !specks.within(track.box())) {
            return !views.rolls || views.stood >= 3 * STANDING;
        }
        View last = good.get(good.size() - 1);
        return !wary
                && !views.shaded
                && !views.rolls
                && !views.changing
                && good.size() >= (last.measurements().isEmpty() ? ENOUGH : ENOUGH_TO_MEASURE)
                && good.get(0).place().distance(last.centre()) >= track.blob.radius() / 2
                && good.stream().noneMatch(Judgement::marginal);
    }

    private static boolean marginal(View view) {
        return Math.abs(view.strain() - 1) <= MARGIN
                && (!view.bad() || !view.spots().isEmpty());
    }

    /** Whether the good views show that what the bad ones show is not on the part. */
    private boolean outweighed() {
        if (views.shaded) {
            return good.size() >= GOOD_PER_SHADOW * bad.size()
                    && IntStream.rangeClosed(ENOUGH, counted.size())
                            .noneMatch(end ->
                                    counted.subList(end - ENOUGH, end).stream().allMatch(View::bad));
        }
        // Another view of a part that rolls shows another edge, and so cannot speak against this one.
        List<View> clear = bad.stream().filter(view -> !marginal(view)).toList();
        return bad.isEmpty()
                || (!views.rolls
                        && good.size() >= 2 * bad.size()
                        && (clear.isEmpty()
                                || (clear.size() == 1
                                        && !views.changing
                                        && !clear.get(0).chipped())));
    }

    /** The view whose answer, frame and place the decision has. */
    View chosen() {
        if (views.all.isEmpty()) {
            return requireNonNull(views.glance);
        }
        List<View> among = counted.isEmpty() ? views.all : !good.isEmpty() && outweighed() ? ofMeasures() : bad;
        // A view that names a label and a flaw says more than one that nothing fits.
        return Stream.of(among, views.all.stream().filter(View::bad).toList())
                .flatMap(some -> some.stream()
                        .filter(view -> view.answer() != null)
                        .max(Comparator.comparing((View view) -> view.label() != null)
                                .thenComparing(View::frame))
                        .stream())
                .findFirst()
                .orElseThrow();
    }

    /** The good views, or those with a measure out if that holds for the part. */
    private List<View> ofMeasures() {
        List<View> out =
                good.stream().filter(view -> view.kind() == View.Kind.MEASURED).toList();
        // As with a flaw, the other views of a part that rolls or changes may be those that cannot show it.
        boolean holds = views.shaded
                ? GOOD_PER_SHADOW * out.size() > good.size() - out.size()
                : 2 * out.size() >= good.size() || out.size() > (views.rolls ? 0 : views.changing ? 1 : good.size());
        return holds ? out : good.stream().filter(view -> !out.contains(view)).toList();
    }

    Answer answer() {
        View view = chosen();
        Answer answer = requireNonNull(view.answer());
        if (track.doubted || good.stream().map(View::label).distinct().count() > 1) {
            return Answer.refusal(
                            answer.id(),
                            Verdict.AMBIGUOUS,
                            Cause.IDENTITY,
                            track.doubted
                                    ? "it cannot be told from another part that was in view: take more frames a second, or send an encoder's count"
                                    : "its views fit different labels")
                    .in(answer.recipe(), 0);
        }
        if (views.all.isEmpty()) {
            return answer.verdict() == Verdict.MATCHED || (!track.whole && answer.verdict() != Verdict.INVALID)
                    ? Answer.refusal(
                                    answer.id(),
                                    Verdict.UNKNOWN,
                                    Cause.TOUCHING,
                                    "it was never seen apart from another part")
                            .in(answer.recipe(), 0)
                    : track.whole ? answer : answer.advising("no frame shows it whole");
        }
        if (counted.isEmpty() && answer.label() != null) {
            return answer.advising("a speck on the glass spoilt every view");
        }
        return view.bad() ? answer : pooled(answer);
    }

    /** The mean of each measure that is within its limits, which is so too, and else the middle value of those that are not. */
    private Answer pooled(Answer answer) {
        Fit fit = answer.fit();
        if (fit == null || fit.measurements().isEmpty()) {
            return answer;
        }
        List<Measurement> pooled = fit.measurements().stream()
                .map(own -> {
                    double[] values = good.stream()
                            .flatMap(one -> one.measurements().stream())
                            .filter(taken -> taken.name().equals(own.name()) && taken.ok() == own.ok())
                            .map(Measurement::value)
                            .filter(Objects::nonNull)
                            .mapToDouble(value -> value)
                            .sorted()
                            .toArray();
                    return values.length == 0
                            ? own
                            : new Measurement(
                                    own.name(),
                                    own.ok()
                                            ? Arrays.stream(values).average().orElseThrow()
                                            : values[values.length / 2],
                                    own.ok());
                })
                .toList();
        return answer.with(fit.with(pooled));
    }

    /** How many views the decision rests on. */
    int views() {
        return counted.size();
    }

    /** The chosen view, and a few others from along its way. */
    List<Part.Seen> shown() {
        int others = Math.min(SHOWN - 1, counted.size());
        return Stream.concat(
                        Stream.of(chosen()),
                        IntStream.range(0, others).mapToObj(i -> counted.get(i * counted.size() / others)))
                .map(View::seen)
                .distinct()
                .toList();
    }

    /** Whether a flaw has stayed on the part for enough places to leave no doubt. Shadows can do that too. */
    boolean isFlawed() {
        return !views.shaded
                && bad.stream()
                                .filter(view -> view.label() != null && !marginal(view))
                                .count()
                        >= ENOUGH;
    }

    /** Tells the specks what this part has shown of them, if it was good elsewhere. */
    void report(long parts) {
        boolean mostlyGood = views.passed ? !isFlawed() : good.size() >= 2 * bad.size();
        for (View view : views.all) {
            boolean certain = !bad.contains(view);
            if (view.bad()
                    && mayBeSpeck(view)
                    && (certain ? views.passed || !good.isEmpty() : mostlyGood && !views.shaded && !marginal(view))) {
                view.spots().forEach(spot -> specks.note(spot, Specks.radius(field), certain, parts));
            }
        }
    }
}
