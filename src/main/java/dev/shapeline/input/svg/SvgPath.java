package dev.shapeline.input.svg;

import java.awt.Shape;
import java.awt.geom.AffineTransform;
import java.awt.geom.Arc2D;
import java.awt.geom.Point2D;
import org.apache.batik.parser.AWTPathProducer;
import org.apache.batik.parser.PathParser;

/**
 * Batik's path builder with exact arcs. Batik widens the radii of a half turn, which flattens a circle that is written as
 * two arcs by half a percent.
 */
final class SvgPath extends AWTPathProducer {
    /** Single precision cannot tell a chord this near to the diameter from it. */
    private static final double HALF_TURN = 1 - 1e-5;

    static Shape parse(String data) {
        SvgPath builder = new SvgPath();
        PathParser parser = new PathParser();
        parser.setPathHandler(builder);
        parser.parse(data);
        return builder.getShape();
    }

    @Override
    public void arcRel(float rx, float ry, float tilt, boolean large, boolean sweep, float x, float y) {
        arcAbs(rx, ry, tilt, large, sweep, currentX + x, currentY + y);
    }

    @Override
    public void arcAbs(float rx, float ry, float tilt, boolean large, boolean sweep, float x, float y) {
        // Half of the chord, in coordinates where the ellipse is a unit circle.
        Point2D half = new Point2D.Double(((double) x - currentX) / 2, ((double) y - currentY) / 2);
        AffineTransform.getRotateInstance(-Math.toRadians(tilt)).transform(half, half);
        double dx = half.getX() / Math.abs(rx);
        double dy = half.getY() / Math.abs(ry);
        double reach = Math.hypot(dx, dy);
        if (reach > 0 && Double.isFinite(reach)) {
            double radius = reach > HALF_TURN ? reach : 1;
            double offset = (large == sweep ? -1 : 1) * Math.sqrt(radius * radius - reach * reach) / reach;
            double centreX = -offset * dy;
            double centreY = offset * dx;
            double small = 2 * Math.asin(reach / radius);
            double turn = (sweep ? 1 : -1) * (large ? 2 * Math.PI - small : small);
            Arc2D arc = new Arc2D.Double();
            double start = Math.atan2(-dy - centreY, -dx - centreX);
            arc.setArcByCenter(centreX, centreY, radius, -Math.toDegrees(start), -Math.toDegrees(turn), Arc2D.OPEN);
            AffineTransform place =
                    AffineTransform.getTranslateInstance(((double) x + currentX) / 2, ((double) y + currentY) / 2);
            place.rotate(Math.toRadians(tilt));
            place.scale(Math.abs(rx), Math.abs(ry));
            path.append(place.createTransformedShape(arc), true);
        }
        linetoAbs(x, y);
    }
}
