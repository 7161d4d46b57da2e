package dev.shapeline.input.drawing;

import dev.shapeline.input.source.Jts;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.LineString;
import org.locationtech.jts.index.strtree.STRtree;

/**
 * The frame of a drawing sheet: a rectangle of a paper size around everything else.
 *
 * @param side one of the strokes that make the rectangle
 * @param inside the strokes that are neither the frame nor joined to it
 * @param titleBlock whether other lines are joined to the frame
 */
record SheetFrame(LineString side, List<LineString> inside, boolean titleBlock) {
    /** A4 to A0, then ANSI A to E, in mm. */
    private static final double[][] SHEETS = {
        {297, 210}, {420, 297}, {594, 420}, {841, 594}, {1189, 841},
        {279.4, 215.9}, {431.8, 279.4}, {558.8, 431.8}, {863.6, 558.8}, {1117.6, 863.6}
    };

    private static final double MARGINS = 41;
    private static final double TOUCH = 1e-4;

    /** Null when there is no such rectangle. */
    static @Nullable SheetFrame find(List<LineString> strokes, double mmPerUnit) {
        Envelope box = Loops.box(strokes);
        if (!isSheet(box.maxExtent() * mmPerUnit, box.minExtent() * mmPerUnit)) {
            return null;
        }
        double reach = TOUCH * box.getDiameter();
        Geometry border = Jts.FACTORY.toGeometry(box).getBoundary();
        Geometry band = border.buffer(reach);
        Set<LineString> frame = Collections.newSetFromMap(new IdentityHashMap<>());
        strokes.stream()
                .filter(stroke -> stroke.isWithinDistance(border, reach))
                .filter(band::covers)
                .forEach(frame::add);
        if (frame.stream().mapToDouble(LineString::getLength).sum() < 0.999 * border.getLength()) {
            return null;
        }
        int sides = frame.size();
        LineString side = strokes.stream().filter(frame::contains).findFirst().orElseThrow();
        STRtree tree = new STRtree();
        strokes.forEach(stroke -> tree.insert(stroke.getEnvelopeInternal(), stroke));
        Deque<LineString> pending = new ArrayDeque<>(frame);
        while (!pending.isEmpty()) {
            LineString stroke = pending.remove();
            Envelope near = new Envelope(stroke.getEnvelopeInternal());
            near.expandBy(reach);
            for (Object found : tree.query(near)) {
                LineString other = (LineString) found;
                if (!frame.contains(other) && stroke.isWithinDistance(other, reach)) {
                    frame.add(other);
                    pending.add(other);
                }
            }
        }
        List<LineString> inside =
                strokes.stream().filter(stroke -> !frame.contains(stroke)).toList();
        return inside.isEmpty() ? null : new SheetFrame(side, inside, frame.size() > sides);
    }

    private static boolean isSheet(double length, double width) {
        for (double[] sheet : SHEETS) {
            if (length > sheet[0] - MARGINS
                    && length < sheet[0] + 1
                    && width > sheet[1] - MARGINS
                    && width < sheet[1] + 1) {
                return true;
            }
        }
        return false;
    }
}
