package dev.shapeline.core.match.rigid;

import dev.shapeline.core.descriptor.Specimen;
import dev.shapeline.core.gallery.Gallery;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.inspect.Fit;
import dev.shapeline.core.inspect.Workpiece;
import dev.shapeline.core.match.MatchSettings;
import dev.shapeline.core.match.Pipeline;
import dev.shapeline.core.match.Profile;
import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.Teaching;
import dev.shapeline.testing.Samples;
import java.util.List;
import java.util.Objects;

/** The {@code parts} profile with a gallery, for tests. */
final class Sorter {
    static final Pipeline EMPTY = new Pipeline(MatchSettings.of(Profile.PARTS));

    final Pipeline pipeline;

    Sorter(List<Shape> entries) {
        pipeline = EMPTY.with(new Gallery(entries.stream().map(EMPTY::teach).toList(), null));
    }

    Sorter(Shape... entries) {
        this(List.of(entries));
    }

    /** A drawing in mm with a tolerance of 0.3 mm. */
    static Shape drawing(String label, Ring outline, Ring... holes) {
        return Shape.of(label, label, outline, holes).withMmPerUnit(1.0).withTeaching(Teaching.NONE.withTolerance(0.3));
    }

    static Fit fit(Answer answer) {
        return Objects.requireNonNull(answer.fit());
    }

    /** The same entries, freed of their size. */
    Sorter atAnySize() {
        return new Sorter(pipeline.gallery().entries().stream()
                .map(Specimen::shape)
                .map(Samples::atAnySize)
                .toList());
    }

    Answer sort(Shape query) {
        return pipeline.decide(query.withLabel(null));
    }

    /** The answer when every entry is fitted. */
    Answer sortExhaustively(Shape query) {
        return new RigidIndex()
                .reindex(pipeline.gallery())
                .proposeExhaustively(new Workpiece(EMPTY.teach(query)))
                .answer();
    }

    /** The verdict, then the label if there is one. */
    String says(Shape query) {
        Answer answer = sort(query);
        return answer.verdict() + (answer.label() == null ? "" : " " + answer.label());
    }
}
