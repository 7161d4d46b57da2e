package dev.shapeline.core.inspect;

import dev.shapeline.core.geometry.Point;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How the first candidate lies on the query.
 *
 * @param tolerance the limit that {@code deviation.max} was held against, where the profile has one
 * @param seen the share of the entry's outline that was found in the query, where the profile measures it
 * @param pickPoint the entry's pick point, in query coordinates
 */
public record Fit(
        Pose pose,
        Deviation deviation,
        List<Correspondence> correspondences,
        @Nullable Double tolerance,
        @Nullable Double seen,
        @Nullable Point pickPoint) {}
