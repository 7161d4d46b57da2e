package dev.shapeline.core.part;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.shapeline.core.gallery.Station;
import dev.shapeline.core.inspect.Correspondence;
import dev.shapeline.core.inspect.Fit;
import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.match.answer.Cause;
import dev.shapeline.core.match.answer.Verdict;
import dev.shapeline.core.shape.Capture;
import dev.shapeline.core.shape.Measurement;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes one decision of the views of a part: its label is the one that fits them all. */
final class Joining {
    private final Station station;
    private final View opener;

    /** In the order of the station's cameras. */
    private final List<View> views;

    /** {@code came} has at most one view of each camera, in the order in which they came. */
    Joining(List<View> came) {
        opener = came.get(0);
        station = opener.station();
        views = came.stream()
                .sorted(Comparator.comparingInt(view -> station.cameras().indexOf(view.camera())))
                .toList();
    }

    /** Bin 0, since the views are not all there, or not surely this part's. */
    Joined refuse(String reason) {
        return refuse(Verdict.INVALID, Cause.MISSING_VIEW, reason);
    }

    /** For a view from every camera. */
    Joined decide() {
        for (View view : views) {
            if (view.contours() > 1) {
                return refuse(
                        Verdict.INVALID,
                        Cause.UNUSABLE,
                        "the camera " + view.camera() + " saw " + view.contours() + " parts under one trigger");
            }
        }
        // What looks most like a faulty part of one label must not pass under another's wider tolerance.
        for (View view : views) {
            String label = view.answer().label();
            if (label != null
                    && view.answer().verdict() != Verdict.MATCHED
                    && views.stream()
                            .allMatch(other ->
                                    other.equals(view) || other.fitting().contains(label))) {
                return blame(view, view.answer());
            }
        }
        Set<String> common = views.get(0).fitting();
        views.forEach(view -> common.retainAll(view.fitting()));
        if (common.isEmpty()) {
            return misfit();
        }
        List<String> nearest = views.stream()
                .map(View::answer)
                .filter(answer -> answer.verdict() == Verdict.MATCHED)
                .map(Answer::label)
                .filter(common::contains)
                .distinct()
                .toList();
        if (common.size() > 1 && nearest.size() != 1) {
            return refuse(Verdict.AMBIGUOUS, Cause.RIVAL, "no view tells " + names(common) + " apart");
        }
        View first = views.get(0);
        return of(
                first,
                requireNonNull(
                        first.reading(common.size() == 1 ? common.iterator().next() : nearest.get(0))));
    }

    /** Names the camera that finds a flaw in what the others recognise, or else one that recognises nothing. */
    private Joined misfit() {
        Optional<String> likeliest = views.get(0).readings().stream()
                .map(reading -> requireNonNull(reading.label()))
                .filter(label -> views.stream().allMatch(view -> view.reading(label) != null))
                .min(Comparator.comparingLong(label -> views.stream()
                        .filter(view -> !view.fitting().contains(label))
                        .count()));
        for (View view : views) {
            Answer own = likeliest.map(view::reading).orElse(view.fitting().isEmpty() ? view.answer() : null);
            if (own != null && own.verdict() != Verdict.MATCHED) {
                return blame(view, own);
            }
        }
        return refuse(
                Verdict.UNKNOWN,
                Cause.NOTHING_FITS,
                "no label fits every view: "
                        + views.stream()
                                .map(view -> "the camera " + view.camera() + " sees " + names(view.fitting()))
                                .collect(Collectors.joining("; ")));
    }

    private static String names(Set<String> labels) {
        int shown = 4;
        return labels.stream().limit(shown).collect(Collectors.joining(", "))
                + (labels.size() > shown ? " and more" : "");
    }

    private Joined blame(View view, Answer answer) {
        return of(
                view,
                told(
                        answer,
                        answer.verdict(),
                        answer.label(),
                        answer.cause(),
                        "the camera " + view.camera() + ": " + answer.reason()));
    }

    private Joined refuse(Verdict verdict, Cause cause, String reason) {
        return of(views.get(0), told(views.get(0).answer(), verdict, null, cause, reason));
    }

    private static Answer told(
            Answer answer, Verdict verdict, @Nullable String label, @Nullable Cause cause, String reason) {
        Fit fit = answer.fit();
        return new Answer(
                answer.id(),
                verdict,
                label,
                cause,
                reason,
                answer.candidates(),
                answer.runnerUp(),
                fit == null || label != null ? fit : with(fit, fit.correspondences(), List.of()),
                answer.algorithm(),
                cause == Cause.TOUCHING ? answer.heap() : null,
                answer.recipe(),
                0);
    }

    /** The part with one view's answer, and the measurements of all. */
    private Joined of(View lead, Answer answer) {
        String label = answer.label();
        Function<View, Answer> own = view -> view.equals(lead) && label != null
                ? answer
                : requireNonNullElse(label == null ? null : view.reading(label), view.answer());
        List<Part.Seen> sightings = Stream.concat(
                        Stream.of(lead), views.stream().filter(view -> !view.equals(lead)))
                .map(view -> view.seen(own.apply(view)))
                .toList();
        Fit fit = answer.fit();
        Answer whole = fit == null || label == null
                ? answer
                : with(answer, with(fit, fit.correspondences(), measurements(label, own)));
        // A camera that is some triggers behind sees the part last, and the gate's time runs from there.
        int latest = views.stream()
                .mapToInt(view -> station.behind(view.camera()))
                .max()
                .orElseThrow();
        List<View> last = views.stream()
                .filter(view -> station.behind(view.camera()) == latest)
                .toList();
        View first = views.get(0);
        Capture capture = first.capture()
                .withTrigger(station.behind(first.camera()) == 0 ? null : first.trigger())
                .withCamera(station.cameras().get(0))
                .at(last.stream()
                        .map(view -> view.capture().capturedAt())
                        .filter(Objects::nonNull)
                        .min(Comparator.naturalOrder())
                        .orElse(null));
        return new Joined(
                whole,
                capture,
                new Part(views.size(), opener.name(), sightings, null),
                opener.seen(opener.answer()),
                last.stream().mapToLong(View::time).min().orElseThrow());
    }

    /** A name that two views have is given with each one's camera. */
    private List<Measurement> measurements(String label, Function<View, Answer> own) {
        Map<String, List<Measurement>> byCamera = new LinkedHashMap<>();
        for (View view : views) {
            Answer answer = own.apply(view);
            Fit fit = answer.fit();
            byCamera.put(view.camera(), fit == null || !label.equals(answer.label()) ? List.of() : fit.measurements());
        }
        Map<String, Long> uses = byCamera.values().stream()
                .flatMap(List::stream)
                .collect(Collectors.groupingBy(Measurement::name, Collectors.counting()));
        List<Measurement> all = new ArrayList<>();
        byCamera.forEach((camera, taken) -> taken.forEach(one -> all.add(
                uses.getOrDefault(one.name(), 0L) > 1
                        ? new Measurement(camera + "/" + one.name(), one.value(), one.ok())
                        : one)));
        return all;
    }

    static Answer with(Answer answer, Fit fit) {
        return new Answer(
                answer.id(),
                answer.verdict(),
                answer.label(),
                answer.cause(),
                answer.reason(),
                answer.candidates(),
                answer.runnerUp(),
                fit,
                answer.algorithm(),
                answer.heap(),
                answer.recipe(),
                answer.bin());
    }

    static Fit with(Fit fit, List<Correspondence> links, List<Measurement> measurements) {
        return new Fit(
                fit.pose(),
                fit.deviation(),
                links,
                fit.tolerance(),
                fit.seen(),
                fit.pickPoint(),
                fit.sizeChecked(),
                fit.flaws(),
                measurements,
                fit.world());
    }
}
