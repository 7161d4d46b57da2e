package dev.shapeline.core.gallery;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The calibrations that a line's cameras have had. A contour's pixels mean something only under the one that it was taken with.
 *
 * @param eras the oldest first
 */
public record CameraHistory(List<Era> eras) {
    /** The calibrations by name from one revision on, which was made at a time in epoch milliseconds. */
    public record Era(long revision, long time, Map<String, String> cameras) {}

    /** Whether any calibration has been replaced or removed. */
    public boolean varies() {
        return IntStream.range(1, eras.size())
                .anyMatch(i -> !eras.get(i)
                        .cameras()
                        .entrySet()
                        .containsAll(eras.get(i - 1).cameras().entrySet()));
    }

    /** A revision with the calibrations that a contour met, by when it arrived and the revision that it asked for. */
    public long revisionFor(long time, long minRevision) {
        return eras.stream()
                .filter(era -> era.time() <= time)
                .mapToLong(Era::revision)
                .reduce(minRevision, Math::max);
    }

    /** A camera's calibration at a revision. Where it had none, the next that it got; and null if it got none. */
    public @Nullable String calibration(@Nullable String camera, long revision) {
        String found = null;
        for (Era era : camera == null ? List.<Era>of() : eras) {
            if (era.revision() > revision && found != null) {
                break;
            }
            found = era.cameras().get(camera);
        }
        return found;
    }
}
