package dev.shapeline.input.svg;

import dev.shapeline.input.svg.SvgStyles.Style;
import java.util.List;
import org.locationtech.jts.geom.LineString;

/**
 * What one element draws, in the coordinates of the root.
 *
 * @param outlined whether a stroke in another colour than its fill runs all the way round it
 */
record SvgFigure(
        SvgElement element,
        List<LineString> subpaths,
        Style style,
        String layer,
        boolean outlined,
        boolean coversPage) {
    /** Whether the subpath bounds an area that is painted. */
    boolean fills(LineString subpath) {
        return style.filled() && subpath.isClosed() && subpath.getNumPoints() > 3;
    }
}
