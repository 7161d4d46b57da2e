package dev.shapeline.study.evaluate;

import dev.shapeline.core.geometry.Point;
import java.util.List;
import org.ejml.simple.SimpleMatrix;

/**
 * The one stretch of the image that explains the parts' own stretches best.
 *
 * @param stretch as in {@link Distortion}
 * @param certainty its size in standard errors
 */
record CommonStretch(Point stretch, double certainty) {
    /** Tries entries that are true to shape, and entries that the same camera stretched as they lay when they were taught. */
    static CommonStretch of(List<Distortion> parts) {
        CommonStretch drawn = fit(parts, 1, 0);
        CommonStretch photographed = fit(parts, 1, 1);
        // Parts that are themselves too long turn with the pose too, but show nothing that stays with the image.
        CommonStretch ownFault = fit(parts, 0, 1);
        return photographed.certainty > Math.max(drawn.certainty, ownFault.certainty) ? photographed : drawn;
    }

    private static CommonStretch fit(List<Distortion> parts, double inImage, double inEntry) {
        SimpleMatrix terms = new SimpleMatrix(2 * parts.size(), 2);
        SimpleMatrix seen = new SimpleMatrix(2 * parts.size(), 1);
        for (int i = 0; i < parts.size(); i++) {
            Distortion part = parts.get(i);
            // The entry's stretch turns with the pose, at twice its angle, and is taken away from the image's.
            double turn = 2 * Math.toRadians(part.pose().rotationDeg());
            double cos = inEntry * StrictMath.cos(turn);
            double sin = inEntry * StrictMath.sin(turn);
            double hand = part.pose().mirrored() ? -1 : 1;
            terms.setRow(2 * i, 0, inImage - cos, hand * sin);
            terms.setRow(2 * i + 1, 0, -sin, inImage - hand * cos);
            seen.setColumn(0, 2 * i, part.stretch().x(), part.stretch().y());
        }
        SimpleMatrix stretch = terms.pseudoInverse().mult(seen);
        SimpleMatrix explained = terms.mult(stretch);
        return new CommonStretch(
                new Point(stretch.get(0), stretch.get(1)),
                explained.normF() / seen.minus(explained).normF() * Math.sqrt(2.0 * parts.size() - 2));
    }
}
