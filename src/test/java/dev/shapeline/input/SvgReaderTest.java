package dev.shapeline.input;

import static dev.shapeline.input.Reading.area;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.input.source.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SvgReaderTest {
    private static final String SQUARE = "<rect width='10' height='10'/>";
    private final Reading reading = new Reading();

    private Shape read(String attributes, String body) {
        return reading.one("a.svg", "<svg xmlns='http://www.w3.org/2000/svg' " + attributes + ">\n" + body + "</svg>");
    }

    /** The expected area, and the centroid of the outline. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            314.16 | 5   | 6     | <circle cx='5' cy='6' r='10'/>
            157.08 | 0   | 0     | <ellipse rx='10' ry='5'/>
            196.57 | 10  | 5     | <rect width='20' height='10' rx='2'/>
            157.08 | 0   | -4.24 | <path d='M-10 0A10 10 0 0 1 10 0z'/>
            285.62 | -0.58 | -0.58 | <path d='M10 0a10 10 0 1 0-10 10z'/>
            28.54  | 5.84 | 5.84 | <path d='M10 0A10 10 30 0 1 0 10z'/>
            18     | 2   | 2     | <polygon points='0,0 6,0 0,6'/>
            18     | 2   | 2     | <path d='M0 0h6L0 6'/>
            18     | 2   | 2     | <g stroke='red'><line x2='6'/><polyline points='0 0 0 6 6 0'/></g>
            400    | -9  | 10    | <g transform='translate(1) rotate(90)'><rect transform='scale(2)' width='10' height='10'/></g>
            96     | 5   | 5     | <path fill-rule='evenodd' d='M0 0h10v10H0zM2 2h2v2H2z'/>
            96     | 5   | 5     | <rect width='10' height='10'/><rect x='2' y='2' width='2' height='2' fill='#fff'/>
            150    | 7.5 | 5     | <rect width='10' height='10'/><rect x='5' width='10' height='10'/>
            200    | 10  | 5     | <rect width='10' height='10'/><rect x='10' width='10' height='10'/>
            50     | 2.5 | 5     | <rect width='10' height='10'/><rect x='5' y='-1' width='9' height='12' fill='white'/>
            100    | 25  | 5     | <defs><rect id='r' width='10' height='10'/></defs><use xlink:href='#r' x='20'/>
            100    | 5   | 5     | <symbol id='s' viewBox='0 0 1 1'><rect width='1' height='1'/></symbol><use href='#s' width='10' height='10'/>
            100    | 5   | 5     | <rect width='100%' height='100%' fill='#eee'/><rect width='10' height='10'/><text>a</text>
            100    | 5   | 5     | <style>.a,.b{display:none}</style><g class='b'><circle r='50'/></g><rect width='10' height='10'/>
            100    | 5   | 5     | <circle r='50' style='fill: none'/><circle r='70' opacity='0'/><rect width='10' height='10'/>
            """)
    void whatIsSeenIsRead(double area, double x, double y, String body) {
        Shape shape = read("viewBox='0 0 100 100'", body);
        assertThat(area(shape)).isCloseTo(area, within(0.15));
        assertThat(shape.outline().centroid().distance(new Point(x, y))).isLessThan(0.01);
    }

    @Test
    void onlyRealUnitsGiveAScale() {
        assertThat(read("width='50mm' height='2cm' viewBox='0 0 100 40'", SQUARE)
                        .mmPerUnit())
                .isCloseTo(0.5, within(1e-12));
        assertThat(read("width='2in' viewBox='0 0 100 400'", SQUARE).mmPerUnit())
                .isCloseTo(0.508, within(1e-12));
        assertThat(read("width='2in' height='2in'", SQUARE).mmPerUnit()).isCloseTo(25.4 / 96, within(1e-12));
        assertThat(read("width='100px' viewBox='0 0 100 40'", SQUARE).mmPerUnit())
                .isNull();
    }

    @Test
    void aLayerCanBeChosen() {
        reading.layers = List.of("Cut");
        assertThat(area(read("", "<g inkscape:label='Cut'>" + SQUARE + "</g><g id='b'><circle r='90'/></g>")))
                .isEqualTo(100);
    }

    @Test
    void ownEntitiesAreExpandedAndOutsideOnesAreNot(@TempDir Path folder) throws IOException {
        Path other = Files.writeString(folder.resolve("other.xml"), "<circle cx='90' r='5'/>");
        String doctype = "<!DOCTYPE svg SYSTEM '%s' [<!ENTITY side '10'><!ENTITY other SYSTEM '%s'>]>"
                .formatted(folder.resolve("absent.dtd").toUri(), other.toUri());
        assertThat(area(reading.one("a.svg", doctype + "<svg><rect width='&side;' height='&side;'/>&other;</svg>")))
                .isEqualTo(100);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            <path d='M0 0L1'/>                            | line 2: <path> has a malformed d
            <circle r='big'/>                             | line 2: <circle> has a malformed r
            <g id='g'><use href='#g'/></g>                | in a circle
            <use href='other.svg#a'/>                     | not in this file
            <path fill='none' stroke='red' d='M0 0h9v9'/> | an outline is open
            <g>                                           | line 2
            <text>a</text>                                | no visible lines
            """)
    void aBadFileIsNamedWithItsCause(String body, String cause) {
        assertThatThrownBy(() -> read("", body))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("a.svg", cause);
    }
}
