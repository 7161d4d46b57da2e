package dev.shapeline.core.inspect;

import dev.shapeline.core.camera.Camera;
import dev.shapeline.core.camera.World;
import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Similarity;
import dev.shapeline.core.shape.Measurement;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How the first candidate lies on the query.
 *
 * @param tolerance the limit that {@code deviation.max} was held against, where the profile has one
 * @param seen the share of the entry's outline that was found in the query, where the profile measures it
 * @param pickPoint the entry's pick point, in query coordinates
 * @param sizeChecked whether both shapes were in one unit, so that a part of another size would have been turned away
 * @param flaws the worst first, up to a bound
 * @param world where a robot finds the part, when a camera has corrected it
 */
public record Fit(
        Pose pose,
        Deviation deviation,
        List<Correspondence> correspondences,
        @Nullable Double tolerance,
        @Nullable Double seen,
        @Nullable Point pickPoint,
        boolean sizeChecked,
        List<Flaw> flaws,
        List<Measurement> measurements,
        @Nullable World world) {

    public Fit with(List<Measurement> taken) {
        return new Fit(pose, deviation, correspondences, tolerance, seen, pickPoint, sizeChecked, flaws, taken, world);
    }

    /** With the places on the query back in the camera's pixels, and with the place of the entry in its world. */
    public Fit seenBy(Camera camera, Point entryCentroid) {
        Similarity map = pose.toSimilarity();
        Point worst = camera.toPixels(new Point(deviation.x(), deviation.y()));
        return new Fit(
                pose,
                new Deviation(deviation.max(), deviation.rms(), worst.x(), worst.y()),
                correspondences.stream()
                        .map(link -> {
                            Point at = camera.toPixels(new Point(link.queryX(), link.queryY()));
                            return new Correspondence(link.entryX(), link.entryY(), at.x(), at.y());
                        })
                        .toList(),
                tolerance,
                seen,
                pickPoint == null ? null : camera.toPixels(pickPoint),
                sizeChecked,
                flaws.stream()
                        .map(flaw -> {
                            Point at = camera.toPixels(new Point(flaw.x(), flaw.y()));
                            return new Flaw(flaw.kind(), flaw.size(), flaw.limit(), at.x(), at.y());
                        })
                        .toList(),
                measurements,
                camera.world(
                        pickPoint == null ? map.apply(entryCentroid) : pickPoint,
                        pose.rotationDeg() + (pose.mirrored() ? 180 : 0)));
    }
}
