package dev.shapeline.input.table;

import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.input.source.InputFile;
import dev.shapeline.input.source.Jts;
import dev.shapeline.input.source.Lines;
import dev.shapeline.input.source.Nesting;
import dev.shapeline.input.source.Nesting.Part;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryCollection;
import org.locationtech.jts.geom.LineString;
import org.locationtech.jts.geom.Polygon;
import org.locationtech.jts.io.ParseException;
import org.locationtech.jts.io.WKTReader;

/** Reads well-known text: any number of geometries, each starting on a new line. Every polygon or line is a shape. */
public final class WktReader {
    private static final int DEEPEST = 16;

    private WktReader() {}

    public static List<Shape> read(InputFile source, byte[] file) throws IOException {
        List<Part> parts = new ArrayList<>();
        Lines lines = new Lines(source, new ByteArrayInputStream(file));
        StringBuilder text = new StringBuilder();
        long start = 0;
        int depth = 0;
        for (String next = lines.next(); next != null; next = lines.next()) {
            String line = next.strip();
            if (line.isEmpty() || line.startsWith("#")) {
                continue;
            }
            start = text.isEmpty() ? lines.number() : start;
            for (int i = 0; i < line.length(); i++) {
                char c = line.charAt(i);
                text.append(c);
                depth += c == '(' ? 1 : c == ')' ? -1 : 0;
                if (depth > DEEPEST) {
                    throw source.error(lines.number(), "brackets nest more than " + DEEPEST + " deep");
                }
                if (depth <= 0
                        && (c == ')'
                                || (i + 1 == line.length()
                                        && line.toUpperCase(Locale.ROOT).endsWith("EMPTY")))) {
                    collect(source, start, parse(source, start, text.toString()), parts);
                    text.setLength(0);
                    start = lines.number();
                }
            }
            if (text.length() < 3 && text.toString().matches("[\";,]*")) {
                text.setLength(0);
            } else {
                text.append(' ');
            }
        }
        if (!text.isEmpty()) {
            throw source.error(
                    start,
                    "the geometry is not complete: "
                            + InputFile.quote(text.toString().strip()));
        }
        if (parts.isEmpty()) {
            throw source.foreign("the file holds no geometry");
        }
        return Nesting.shapes(source, parts);
    }

    /** PostGIS puts an SRID in front, and a spreadsheet puts quotes around. */
    private static Geometry parse(InputFile source, long line, String text) {
        WKTReader reader = new WKTReader(Jts.FACTORY);
        reader.setFixStructure(true);
        try {
            return reader.read(text.replaceFirst("(?i)^[\";, ]*(SRID=\\d+;)?", ""));
        } catch (ParseException | IllegalArgumentException e) {
            throw source.error(line, String.valueOf(e.getMessage()).replaceFirst(" \\(line \\d+\\)$", ""));
        }
    }

    private static void collect(InputFile source, long line, Geometry geometry, List<Part> parts) {
        if (geometry instanceof Polygon polygon) {
            List<Ring> rings = Jts.rings(polygon);
            parts.add(new Part(rings.get(0), rings.subList(1, rings.size())));
        } else if (geometry instanceof LineString) {
            parts.add(new Part(Jts.ring(geometry.getCoordinates()), List.of()));
        } else if (geometry instanceof GeometryCollection) {
            for (int i = 0; i < geometry.getNumGeometries(); i++) {
                collect(source, line, geometry.getGeometryN(i), parts);
            }
        } else {
            throw source.error(line, "a point is not an outline");
        }
    }
}
