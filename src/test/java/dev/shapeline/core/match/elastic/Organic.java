package dev.shapeline.core.match.elastic;

import dev.shapeline.core.descriptor.Specimen;
import dev.shapeline.core.gallery.Gallery;
import dev.shapeline.core.inspect.Fit;
import dev.shapeline.core.match.MatchSettings;
import dev.shapeline.core.match.Pipeline;
import dev.shapeline.core.match.Profile;
import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.shape.Shape;
import java.util.List;
import java.util.Objects;

/** Short ways to drive the organic profile. */
final class Organic {
    private static final Pipeline EMPTY = new Pipeline(MatchSettings.of(Profile.ORGANIC));

    private Organic() {}

    static Specimen teach(Shape shape) {
        return EMPTY.teach(shape);
    }

    static Gallery gallery(List<Shape> shapes) {
        return new Gallery(shapes.stream().map(Organic::teach).toList(), null);
    }

    static Answer match(Shape query, Shape... taught) {
        return index(gallery(List.of(taught))).decide(query);
    }

    static Pipeline index(Gallery gallery) {
        return EMPTY.with(gallery);
    }

    static Answer match(Shape query, Pipeline pipeline) {
        return pipeline.decide(query);
    }

    static Fit fit(Answer answer) {
        return Objects.requireNonNull(answer.fit());
    }
}
