package dev.shapeline.study.evaluate;

import dev.shapeline.core.descriptor.Specimen;
import dev.shapeline.core.gallery.Gallery;
import dev.shapeline.core.inspect.FlipRule;
import dev.shapeline.core.match.MatchSettings;
import dev.shapeline.core.match.Pipeline;
import dev.shapeline.core.match.Profile;
import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.match.answer.Verdict;
import dev.shapeline.core.shape.Shape;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The bins of one gallery, for judging its answers. Safe to share between threads. */
public final class Taught {
    private final Set<String> bins = new HashSet<>();
    private final Map<String, String> spellings = new HashMap<>();
    private final Gallery gallery;

    public Taught(Gallery gallery) {
        this(gallery, Set.of());
    }

    /** {@code owed}: labels whose parts are good ones, and no strangers, even if this gallery has lost them. */
    Taught(Gallery gallery, Set<String> owed) {
        this.gallery = gallery;
        bins.addAll(owed);
        for (Specimen entry : gallery.entries()) {
            bins.add(entry.label());
            bins.add(FlipRule.label(entry.shape(), true));
        }
        bins.forEach(
                label -> spellings.merge(folded(label), label, (one, other) -> one.compareTo(other) < 0 ? one : other));
    }

    /** The taught label that differs from an untaught one only in capitals, spaces, hyphens and underscores, if there is one. */
    Optional<String> meantBy(String label) {
        return bins.contains(label) ? Optional.empty() : Optional.ofNullable(spellings.get(folded(label)));
    }

    private static String folded(String label) {
        return label.toLowerCase(Locale.ROOT).replaceAll("[\\s_-]", "");
    }

    /** Decides on a query with a pipeline that has this gallery. */
    public Observation observe(Pipeline pipeline, Shape query, String truth) {
        return observe(pipeline, query, truth, null);
    }

    /** The same with the answer that the pipeline has already given, if it has. */
    Observation observe(Pipeline pipeline, Shape query, String truth, @Nullable Answer given) {
        MatchSettings settings = pipeline.settings();
        Answer answer;
        Integer cautions = null;
        if (settings.profile() == Profile.ORGANIC && !settings.descriptorOnly()) {
            List<Answer> answers = pipeline.decideAt(
                    Stream.concat(Stream.of(settings.caution()), Sweep.CAUTIONS.stream())
                            .toList(),
                    query);
            answer = given == null ? answers.get(0) : given;
            cautions = (int) answers.stream()
                    .skip(1)
                    .filter(one -> one.verdict() == Verdict.MATCHED)
                    .count();
        } else {
            answer = given == null ? pipeline.decide(query) : given;
        }
        return new Observation(
                query,
                truth,
                bins.contains(truth),
                answer,
                answer.firstEntry(gallery),
                query.camera() == null ? null : gallery.cameras().get(query.camera()),
                cautions,
                null);
    }
}
