package dev.shapeline.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.shapeline.core.shape.Shape;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which filled shapes are parts, holes, engraving or backdrop. Parts are listed by area and number of holes. */
class SvgPaintTest {
    private static final Map<String, String> PIECES = Map.of(
            "PLATE", "<rect x='10' y='10' width='80' height='40'",
            "BORE", "<circle cx='30' cy='30' r='5'",
            "SLOT", "<rect x='50' y='20' width='20' height='5'",
            "PAGE", "<path d='M0 0H200V100H0Z'",
            "LINE", "fill='none' stroke='red'");

    private final Reading reading = new Reading();

    private List<Shape> read(String body) {
        String text = body;
        for (Map.Entry<String, String> piece : PIECES.entrySet()) {
            text = text.replace(piece.getKey(), piece.getValue());
        }
        return reading.text("a.svg", "<svg viewBox='0 0 200 100'>" + text + "</svg>");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
3121/1       | ``          | PLATE/> BORE fill='#fff'/>
3121/1       | as a hole   | PLATE/> BORE/>
3121/1       | as a hole   | BORE/> PLATE/>
3121/1       | as a hole   | <polygon points='10,10 10,50 90,50 90,10 90,10 10,10'/> BORE/>
3121/1 175/0 | as a hole   | PLATE/> BORE/> <rect x='100' width='10' height='10'/><rect x='105' y='5' width='10' height='10'/>
3521/1       | as a hole   | PLATE/> BORE/> <rect x='30' y='20' width='80' height='20'/>
3121/1       | as a hole   | <path d='M10 10h80v40h-80v-20h9h-9z'/> BORE/>
3121/1 100/0 | as a hole   | <path d='M10 10h80v40h10v10h-10v-10h-80z'/> BORE/>
3100/1       | as a hole   | <path d='M10 10h80v40h-80zM20 20h10v10h-10z'/>
3100/1       | ``          | <path d='M10 10h80v40h-80zM20 20v10h10v-10z'/>
3025/1       | as a hole   | PLATE/> <rect x='20' y='20' width='10' height='10'/><rect x='25' y='25' width='10' height='10'/>
3110/2       | ``          | PLATE/> SLOT fill='white'/> <rect x='55' y='15' width='2' height='20'/>
3200/0       | ``          | PLATE/> PLATE/>
3121/1       | ``          | PLATE fill='white' stroke='#000'/> BORE fill='white' stroke='#000'/>
3121/1       | ``          | PLATE fill='white'/> BORE fill='white'/>
3121/1 13/0  | another part | PLATE/> BORE fill='white'/> <circle cx='30' cy='30' r='2'/> <circle cx='30' cy='30' r='2'/>
3200/0       | backdrop    | PAGE fill='#202830'/> PLATE fill='none' stroke='white'/>
3200/0       | backdrop    | PAGE fill='#202830'/> PLATE fill='white'/>
3121/1       | backdrop    | PAGE/> PLATE fill='white'/> BORE/>
3161/0       | backdrop    | PAGE fill='navy'/> PLATE fill='gold'/> <circle cx='10' cy='30' r='5' fill='navy'/>
3161/0       | ``          | <rect width='100%' height='100%' fill='#eee'/> PLATE/> <circle cx='10' cy='30' r='5' fill='#fff'/>
19821/2      | backdrop    | PAGE fill='gray'/> BORE fill='white'/> SLOT fill='white'/>
3121/1 1500/1 79/0 | backdrop | PAGE fill='navy'/> PLATE fill='gold'/> BORE fill='navy'/> <path fill='gold' d='M100 10h40v40h-40zM110 20v10h10v-10z'/><circle cx='20' cy='70' r='5' fill='gold'/>
3200/0 1257/0 | stock sheet | <path d='M1 1h150v60H1z' LINE/><g stroke='red' fill='tan'>PLATE/><circle cx='120' cy='30' r='20'/></g>
19900/1      | backdrop    | PAGE/> SLOT fill='white'/>
20000/0      | ``          | PAGE/>
3200/0       | stock sheet | <rect x='5' y='5' width='99' height='60' fill='white'/> PLATE/>
3121/1       | stock sheet | PAGE LINE/> PLATE LINE/> BORE LINE/>
3121/1       | engraving   | PLATE LINE/> BORE LINE/> SLOT/>
3121/1       | Engrave     | PLATE LINE/> BORE LINE/> <g id='Engrave'>SLOT LINE/></g>
3021/2       | engraving   | PLATE LINE/> BORE LINE/> SLOT fill='none' stroke='blue'/>
3121/1       | counterbore | PLATE/> BORE/> <circle cx='30' cy='30' r='8'/>
3200/0 800/0 | ``          | <g fill='tan' stroke='red'>PLATE/><rect x='90' y='10' width='20' height='40'/></g>
4000/0       | ``          | <g fill='tan' stroke='tan'>PLATE/><rect x='90' y='10' width='20' height='40'/></g>
314/0        | ``          | <g fill='tan' stroke='red'><path d='M10 20a10 10 0 0 1 20 0'/><path d='M30 20a10 10 0 0 1-20 0'/></g>
3200/0 79/0 2900/0 | stock sheet | <g stroke='red' fill='tan'><path d='M1 1h150v70H1z' fill='gray'/>PLATE/><circle cx='20' cy='60' r='5'/><path d='M95 5h50v60h-30v-10h-10v10h-10z'/></g>
3121/1       | one cut     | <path fill-rule='evenodd' d='M9.9 9.9h80.2v40.2H9.9zM10.1 10.1h79.8v39.8H10.1z'/> <circle cx='30' cy='30' r='5.1'/><circle cx='30' cy='30' r='4.9' fill='white'/>
3200/0       | one cut     | PLATE fill='tan'/><path d='M9.9 9.9h80.2v40.2H9.9zM10.1 10.1v39.8h79.8V10.1z'/>
3200/0       | off the page | PLATE/> <path d='M-90 300h2v2z'/> <path d='M300 0h90v90h-90v-80' LINE/>
3121/1       | ``          | <g transform='translate(-50)' LINE>PLATE/> BORE/></g>
3121/1       | ``          | <g transform='translate(0 -200)' LINE>PLATE/> BORE/></g>
""")
    void eachGuessIsTold(String parts, String warning, String body) {
        assertThat(Reading.summary(read(body))).isEqualTo(parts);
        reading.assertWarned(warning);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
1600/0 | <svg width='50' height='100'>PLATE/></svg>
3200/0 | <svg width='50' height='100' overflow='visible'>PLATE/></svg>
6400/0 | <symbol id='s' viewBox='0 0 50 50'>PLATE/></symbol><use href='#s' x='20' width='100' height='100'/>
3121/1 | <symbol id='s'><circle r='5' fill='#fff'/></symbol> PLATE/> <use href='#s' x='30' y='30'/>
3121/1 | <svg viewBox='10 10 80 40' width='80' height='40' transform='rotate(20)'><g LINE>PLATE/> BORE/></g></svg>
1600/0 | <mask id='m' maskUnits='userSpaceOnUse' x='0' y='0' width='50' height='99'>PAGE fill='#fff'/></mask> PLATE mask='url(#m)'/>
800/0  | <mask id='m' x='0' y='0' width='50%' height='0.5'>PAGE fill='#fff'/></mask> PLATE mask='url(#m)'/>
3121/1 | <mask id='M'>PAGE fill='#fff'/> BORE/></mask> PLATE mask='url(#M)'/>
3121/1 | <g style='mask: url("#M")'>PLATE/></g> <defs><mask id='M' fill='white'>PAGE/> BORE fill='black'/></mask></defs>
3200/0 | <mask id='m' style='mask-type:alpha'>PLATE fill='#D9D9D9'/></mask> <rect width='100%' height='100%' mask='url(#m)'/>
3200/0 | <style>.a{clip-path:url(#ID_2_);}</style><defs>PLATE id='p' fill='none'/></defs><clipPath id='ID_2_'><use href='#p'/></clipPath> PAGE class='a'/>
3100/1 | <clipPath id='c'><path clip-rule='evenodd' d='M0 0h99v99H0zM20 20h10v10H20z'/></clipPath> PLATE clip-path='url(#c)'/>
1521/1 | <clipPath id='c'><rect width='25' height='50' transform='scale(2)'/></clipPath><g clip-path='url(#c)' transform='translate(60)'>PLATE/> BORE fill='white'/> SLOT/></g>
1600/0 | <clipPath id='c' clipPathUnits='objectBoundingBox'><rect width='.5' height='1'/></clipPath> PLATE transform='rotate(9)' clip-path='url(#c)'/>
100/0  | <clipPath id='a'>SLOT/></clipPath><clipPath id='b' clip-path='url(#a)'>PLATE/></clipPath> PAGE clip-path='url(#b)'/>
3121/1 | <clipPath id='c'>PLATE/></clipPath><g clip-path='url(#c)' LINE>PLATE/> BORE/><circle cx='150' cy='50' r='9'/></g>
3200/0 | <mask id='m'><image/></mask><image mask='url(#m)'/> PLATE clip-path='url(#gone)' mask='none'/>
""")
    void clipPathsAndMasksCut(String parts, String body) {
        assertThat(Reading.summary(read(body))).isEqualTo(parts);
        reading.assertWarned("");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
other colours than black and white | <mask id='m'>PAGE fill='url(#fade)'/></mask> PLATE mask='url(#m)'/>
other colours                      | <mask id='m'>PAGE fill='#fff'/> BORE fill-opacity='.1'/></mask> PLATE mask='url(#m)'/>
a mask with strokes                | <mask id='m'>PAGE fill='#fff'/> BORE LINE/></mask> PLATE mask='url(#m)'/>
text, an image or a filter         | <mask id='m'>PAGE fill='#fff'/><text>A</text></mask> PLATE mask='url(#m)'/>
text, an image or a filter         | <mask id='m'><g filter='url(#invert)'>BORE/></g></mask> PLATE mask='url(#m)'/>
clip-path "circle(40%)"            | PLATE style='clip-path: circle(40%)'/>
hides some of this outline         | <clipPath id='c'><rect width='50' height='99'/></clipPath> PLATE LINE clip-path='url(#c)'/>
in a circle                        | <clipPath id='c' clip-path='url(#c)'>SLOT/></clipPath> PLATE clip-path='url(#c)'/>
""")
    void aClipOrMaskThatCannotBeFollowedIsRefused(String cause, String body) {
        assertThatThrownBy(() -> read(body)).hasMessageContaining(cause);
    }

    @Property(tries = 5, seed = "4")
    void hundredsOfTilesMakeOnePartAtAnyAngle(@ForAll Random random) {
        String tiles = IntStream.range(0, 900)
                .filter(i -> i != 100)
                .mapToObj(i -> "<path d='M%s %sh1.1v1.1h-1.1z'/>".formatted(i % 30 * 1.1, Math.floor(i / 30.0) * 1.1))
                .collect(Collectors.joining());
        assertThat(Reading.summary(read("<g transform='rotate(" + random.nextInt(360) + ")'>" + tiles + "</g>")))
                .isEqualTo("1088/1");
    }

    @Test
    void crossingsPastTheLimitAreRefused() {
        String grid = IntStream.range(0, 200)
                .mapToObj(i -> "<path d='M%d -1h1v500h-1zM-1 %dv1h500v-1z'/>".formatted(2 * i, 2 * i))
                .collect(Collectors.joining());
        assertThatThrownBy(() -> read(grid)).hasMessageContaining("more than 100000 places");
    }

    @ParameterizedTest
    @CsvSource({"0.48.4 r9939, '', 90", "0.91 r13725, '', 90", "0.92.4, '', 96", "1.3, '', 96", "0.48, 0 0 200 200, 100"
    })
    void oldInkscapeHasNinetyUnitsAnInch(String version, String viewBox, double dpi) {
        Shape shape = reading.one(
                "a.svg",
                "<svg inkscape:version='%s' version='1.1' width='2in' height='2in' viewBox='%s'><rect width='9' height='9'/></svg>"
                        .formatted(version, viewBox));
        assertThat(shape.mmPerUnit()).isCloseTo(25.4 / dpi, within(1e-12));
        reading.assertWarned(dpi == 90 ? "90 units an inch" : "");
    }
}
