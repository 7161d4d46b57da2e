package dev.shapeline.core.match.elastic;

import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.inspect.Fit;
import dev.shapeline.core.gallery.Gallery;
import dev.shapeline.core.match.profile.Index;
import dev.shapeline.core.descriptor.Specimen;
import dev.shapeline.core.geometry.Shape;
import dev.shapeline.core.match.MatchSettings;
import dev.shapeline.core.match.Matcher;
import dev.shapeline.core.match.Profile;
import java.util.List;
import java.util.Objects;

/** Short ways to drive the organic profile. */
final class Organic {
    private static final Matcher MATCHER = new Matcher(MatchSettings.of(Profile.ORGANIC));

    private Organic() {}

    static Specimen teach(Shape shape) {
        return MATCHER.teach(shape);
    }

    static Gallery gallery(List<Shape> shapes) {
        return new Gallery(shapes.stream().map(Organic::teach).toList(), null);
    }

    static Answer match(Shape query, Shape... taught) {
        return MATCHER.match(query, MATCHER.snapshot(gallery(List.of(taught))));
    }

    static Answer match(Shape query, Index index) {
        return index.match(teach(query), MatchSettings.DEFAULT_TOP);
    }

    static Fit fit(Answer answer) {
        return Objects.requireNonNull(answer.fit());
    }
}
