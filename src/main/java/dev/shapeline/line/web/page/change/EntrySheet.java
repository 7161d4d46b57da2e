package dev.shapeline.line.web.page.change;

import dev.shapeline.core.descriptor.Specimen;
import dev.shapeline.core.gauge.MeasureProposals;
import dev.shapeline.core.gauge.MetricThread;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.inspect.Template;
import dev.shapeline.core.match.Pipeline;
import dev.shapeline.core.shape.Measure;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.Silhouette;
import dev.shapeline.core.teach.EntryEdit;
import dev.shapeline.core.teach.LimitChanges;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that the editor needs to open an entry.
 *
 * @param unit what follows a length
 * @param rings the outline and then the holes, each as x, y, x, y and so on
 * @param thread the standard thread that it seems to have
 * @param escapes whether the label has limits that do not reach this entry
 */
public record EntrySheet(
        EntryDraft draft,
        String label,
        int samples,
        String unit,
        List<double[]> rings,
        @Nullable String thread,
        boolean escapes,
        List<Kind> kinds,
        List<EntryDraft.TypedMeasure> proposals) {

    /** A {@link Measure.Kind}. */
    public record Kind(String word, int points, String hint, boolean onAxis, boolean length, boolean formError) {
        static Kind of(Measure.Kind kind) {
            return new Kind(
                    kind.word(), kind.points(), kind.hint(), kind.onAxis(), kind.isLength(), kind.isFormError());
        }
    }

    /** Of the sample that stands for an entry's form. A robot's angle is measured from that one, and an edit must not move it. */
    public static EntrySheet of(Pipeline running, String id) {
        Specimen entry = running.template(entry(running, id)).frame().sample();
        Template template = running.template(entry);
        Silhouette cleaned = entry.silhouette();
        return new EntrySheet(
                EntryDraft.of(entry.id(), running.revision(), template.held()),
                entry.shape().labelInView(),
                samples(running, entry.id()).size(),
                LimitChanges.unit(entry.shape()),
                Stream.concat(Stream.of(cleaned.outline()), cleaned.holes().stream())
                        .map(Ring::toArray)
                        .toList(),
                MeasureProposals.standardThread(entry.shape(), cleaned)
                        .map(MetricThread::toString)
                        .orElse(null),
                template.escapesChecks(),
                Stream.of(Measure.Kind.values()).map(Kind::of).toList(),
                MeasureProposals.of(entry.shape(), cleaned).stream()
                        .map(EntryDraft.TypedMeasure::of)
                        .toList());
    }

    /** The measures that {@code --thread} gives. */
    public static List<EntryDraft.TypedMeasure> thread(Pipeline running, String id, String designation) {
        Specimen entry = entry(running, id);
        return MeasureProposals.thread(entry.shape(), entry.silhouette(), MetricThread.parse(designation)).stream()
                .map(EntryDraft.TypedMeasure::of)
                .toList();
    }

    static Specimen entry(Pipeline running, String id) {
        return Optional.ofNullable(running.gallery().entry(id))
                .orElseThrow(() -> new IllegalArgumentException("the line has no entry " + id));
    }

    static List<Shape> samples(Pipeline running, String id) {
        return EntryEdit.samples(
                running.gallery().entries().stream().map(Specimen::shape).toList(), id);
    }
}
