package dev.shapeline.input;

import static dev.shapeline.input.DxfReaderTest.circle;
import static dev.shapeline.input.DxfReaderTest.dxf;
import static dev.shapeline.input.DxfReaderTest.line;
import static dev.shapeline.input.DxfReaderTest.rectangle;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.shapeline.core.shape.Shape;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** What is a part, a hole or neither in a drawing. Parts are listed by their area without the holes, and their holes. */
class DrawingGuessesTest {
    private static final String BLANK = closed(0, 0, 80, 0, 80, 40, 0, 40);
    private static final String PLATE = BLANK + circle(20, 20, 5);
    private static final String SECOND = closed(100, 0, 180, 0, 180, 40, 100, 40);
    private static final String SHEET = closed(-10, -10, 590, -10, 590, 190, -10, 190);
    private static final String FLANGES = open(80, 0, 0, 0, 0, 40, 80, 40) + open(80, 0, 140, 0, 140, 40, 80, 40);
    private static final String LETTER = " 10 50 20 10 10 56 20 10 10 56 20 12 10 52 20 12 10 52 20 20 10 50 20 20 ";

    private final Reading reading = new Reading();

    private static String open(double... xy) {
        return " 0 LWPOLYLINE "
                + IntStream.range(0, xy.length)
                        .mapToObj(i -> (i % 2 == 0 ? "10 " : "20 ") + xy[i] + " ")
                        .collect(Collectors.joining());
    }

    private static String closed(double... xy) {
        return open(xy) + " 70 1 ";
    }

    private static String arc(double x, double y, double radius, double degrees) {
        return " 0 ARC 10 %s 20 %s 40 %s 50 0 51 %s ".formatted(x, y, radius, degrees);
    }

    static Stream<Arguments> drawings() {
        return Stream.of(
                arguments("3121/1", "", PLATE),
                arguments("3121/1", "counterbore", PLATE + circle(20, 20, 8)),
                arguments("3121/1", "counterbore", PLATE + circle(20, 20, 8) + circle(20, 20, 9)),
                arguments("3120/1", "counterbore", BLANK + rectangle(10, 10, 30, 14) + rectangle(8, 8, 32, 16)),
                arguments("1178/1", "counterbore", circle(0, 0, 20) + circle(0, 0, 8) + circle(0, 0, 5)),
                arguments(
                        "55800/2",
                        "counterbore",
                        closed(0, 0, 280, 0, 280, 200, 0, 200)
                                + rectangle(10, 10, 20, 20)
                                + rectangle(8, 8, 22, 22)
                                + rectangle(110, 10, 120, 20)
                                + rectangle(108, 8, 122, 22)),
                arguments("2521/2 50/0", "another part", PLATE + rectangle(40, 10, 70, 30) + rectangle(42, 12, 52, 17)),
                arguments("3121/1 3121/1", "stock sheet", SHEET + PLATE + SECOND + circle(120, 20, 5)),
                arguments("3200/0 3200/0", "stock sheet", SHEET + "8 Stock" + BLANK + SECOND),
                arguments(
                        "236/1 236/1",
                        "stock sheet",
                        SHEET + "8 SHEET_1" + circle(9, 9, 10) + circle(9, 9, 5) + circle(39, 9, 10)
                                + circle(39, 9, 5)),
                arguments("119972/1", "if it is a stock sheet", SHEET + " 0 LWPOLYLINE 70 1" + LETTER),
                arguments(
                        "3121/1 3121/1 79/0",
                        "stock sheet",
                        SHEET + PLATE + SECOND + circle(120, 20, 5) + circle(200, 20, 5)),
                arguments(
                        "3200/0 1600/0 79/0",
                        "stock sheet",
                        SHEET + "8 Stock" + BLANK + rectangle(100, 0, 140, 40) + circle(200, 20, 5)),
                arguments("3092/1", "one hole", BLANK + rectangle(10, 10, 20, 20) + rectangle(13, 19, 17, 22)),
                arguments(
                        "3000/1",
                        "one hole",
                        BLANK + closed(10, 10, 20, 10, 20, 20, 10, 20) + closed(19.99, 10, 30, 10, 30, 20, 19.99, 20)),
                arguments("3000/1", "one hole", BLANK + rectangle(10, 10, 20, 20) + rectangle(20, 10, 30, 20)),
                arguments(
                        "2921/1",
                        "one hole",
                        BLANK + rectangle(20, 15, 40, 25) + circle(20, 20, 5) + circle(40, 20, 5)),
                arguments(
                        "3091/1",
                        "one hole",
                        BLANK
                                + rectangle(10, 10, 20, 20)
                                + circle(10, 10, 1)
                                + circle(20, 10, 1)
                                + circle(20, 20, 1)
                                + circle(10, 20, 1)),
                arguments("3043/2", "counterbore", PLATE + circle(20, 20, 8) + circle(34, 20, 5) + circle(34, 20, 8)),
                arguments("3121/1", "origin marker", PLATE + circle(0, 0, 2) + line(-3, 0, 3, 0) + line(0, -3, 0, 3)),
                arguments("3121/1", "origin marker", PLATE + circle(80, 40, 2) + "62 1" + circle(80, 40, 1) + "62 1"),
                arguments("1256/0", "origin marker", circle(20, 20, 20) + circle(0, 0, 2) + line(-3, 0, 3, 0)),
                arguments("1178/1", "loose line", circle(0, 0, 20) + circle(0, 0, 5) + line(-7, 0, 7, 0)),
                arguments(
                        "3200/0",
                        "one cut",
                        rectangle(-0.05, -0.05, 80.05, 40.05) + rectangle(0.05, 0.05, 79.95, 39.95)),
                arguments(
                        "1178/1",
                        "one cut",
                        circle(0, 0, 20.15) + circle(0, 0, 19.85) + circle(5, 0, 5.15) + circle(5, 0, 4.85)),
                arguments(
                        "1600/0",
                        "one cut",
                        (rectangle(-0.05, -0.05, 40.05, 40.05) + rectangle(0.05, 0.05, 39.95, 39.95)).repeat(2)),
                arguments("123/1", "", circle(0, 0, 20) + circle(0, 0, 19)),
                arguments("3121/1", "layer or colour", BLANK + "8 Sheet" + circle(20, 20, 5)),
                arguments("3121/1", "", BLANK + "8 Outer" + circle(20, 20, 5) + "8 Holes"),
                arguments("3121/1", "Engrave", PLATE + " 0 LWPOLYLINE 8 Engrave 70 1" + LETTER),
                arguments("3093/2", "if it is engraving", PLATE + " 0 LWPOLYLINE 62 5 70 1" + LETTER),
                arguments("3121/1", "ETCH", PLATE + open(50, 30, 50, 20, 56, 20, 56, 30) + "8 ETCH"),
                arguments("3121/1", "loose line", PLATE + open(50, 30, 50, 20, 56, 20)),
                arguments("3121/1", "loose line", PLATE + open(50, 30, 50, 20, 56, 20, 56, 30) + "62 3"),
                arguments("3121/1", "loose line", PLATE + open(25, 20, 90, 60, 110, 60)),
                arguments(
                        "3121/1", "arrowhead", PLATE + open(80, 20, 95, 30, 110, 30) + closed(80, 20, 83, 21, 82, 23)),
                arguments(
                        "3121/1",
                        "loose line",
                        PLATE + line(0, -1, 0, -12) + line(80, -1, 80, -12) + line(0, -10, 80, -10)),
                arguments("3121/1", "loose line", PLATE + line(30, 0, 30, 40) + line(32, 0, 32, 40)),
                arguments("3121/1", "loose line", PLATE + arc(60, 30, 0.004, 50)),
                arguments("3121/1", "left out", PLATE + arc(100, 30, 0.004, 340)),
                arguments("3121/1", "speck", PLATE + circle(100, 30, 0.003)),
                arguments("3121/1", "loose line", PLATE + arc(20, 20, 6, 270)),
                arguments("3200/0 2400/0", "shared", BLANK + open(80, 0, 140, 0, 140, 40, 80, 40)),
                arguments(
                        "3121/1 1121/1",
                        "shared",
                        PLATE + open(80.001, 10, 140, 10, 140, 30, 79.999, 30) + circle(100, 20, 5)),
                arguments(
                        "3200/0 400/0 800/0",
                        "shared",
                        BLANK + open(80, 0, 90, 0, 90, 40, 80, 40) + open(90, 0, 110, 0, 110, 40, 90, 40)),
                arguments("5600/0", "divide", line(80, 0, 80, 40) + "62 1" + FLANGES),
                arguments("5600/0", "divide", (line(80, 0, 80, 40) + "62 1").repeat(2) + FLANGES),
                arguments(
                        "3200/0",
                        "divide",
                        rectangle(0, 0, 30, 40) + rectangle(30, 0, 33, 40) + rectangle(33, 0, 80, 40)),
                arguments("5600/0", "divide", line(80, 0, 80, 40) + FLANGES + " 0 DIMENSION 2 *D1"),
                arguments("3200/0 2400/0", "edge to edge", line(80, 0, 80, 40).repeat(2) + FLANGES),
                arguments("3200/0 120/0", "edge to edge", rectangle(0, 0, 80, 40) + rectangle(80, 0, 83, 40)),
                arguments("3121/1", "loose line", PLATE + line(20, 0, 20, 40) + line(50, -3, 50, 43)),
                arguments("3121/1", "loose line", PLATE + line(2, 0, 2, 40) + line(78, 0, 78, 40)),
                arguments("1256/0", "loose line", circle(0, 0, 20) + line(-20, 0, 20, 0)),
                arguments("464/1", "", BLANK + rectangle(2, 2, 78, 38)),
                arguments("890/3", "", BLANK + rectangle(8, 2, 72, 38) + circle(3, 3, 1) + circle(77, 37, 1)),
                arguments(
                        "2000/2",
                        "if it is a stock sheet",
                        BLANK + rectangle(5, 10, 35, 30) + rectangle(45, 10, 75, 30)),
                arguments(
                        "3092/1",
                        "shared",
                        BLANK + closed(10, 10, 20, 10, 20, 20, 10, 20) + open(13, 20, 13, 22, 17, 22, 17, 20)));
    }

    @ParameterizedTest
    @MethodSource("drawings")
    void eachGuessIsTold(String parts, String warning, String entities) {
        assertThat(Reading.summary(reading.text("a.dxf", dxf("", entities))).split(" ", -1))
                .containsExactlyInAnyOrder(parts.split(" ", -1));
        reading.assertWarned(warning);
    }

    static Stream<String> openOutlines() {
        return Stream.of(
                BLANK + arc(20, 20, 5, 340),
                BLANK + arc(20, 20, 5, 350) + "8 other",
                BLANK + open(10, 10, 20, 10, 20, 20, 10, 20),
                BLANK + open(10, 10, 20, 10, 20, 19) + open(20, 20, 10, 20, 10, 11),
                BLANK + line(10, 10, 19, 10) + line(20, 10, 20, 19) + line(20, 20, 11, 20) + line(10, 20, 10, 11),
                open(0, 0, 0, 40, 80, 40, 80, 0) + circle(20, 20, 5),
                line(0, 0, 80, 0) + line(0, 40, 80, 40) + circle(20, 20, 5),
                line(-1, 0, 81, 0)
                        + line(80, -1, 80, 41)
                        + line(81, 40, -1, 40)
                        + line(0, 41, 0, -1)
                        + circle(20, 20, 15),
                PLATE + open(100, 0, 180, 0, 180, 40, 100, 40, 100, 2),
                SHEET + open(0, 0, 80, 0, 80, 40, 0, 40, 0, 2) + circle(20, 20, 5));
    }

    @ParameterizedTest
    @MethodSource("openOutlines")
    void anOutlineOrAHoleWithAGapIsNeverTakenForAMark(String entities) {
        assertThatThrownBy(() -> reading.text("a.dxf", dxf("", entities))).hasMessageContaining("an outline is open");
    }

    static Stream<Arguments> doubtfulDrawings() {
        String ells = closed(2, 2, 50, 2, 50, 15, 20, 15, 20, 38, 2, 38)
                + closed(78, 38, 30, 38, 30, 25, 60, 25, 60, 2, 78, 2);
        return Stream.of(
                arguments("stock sheet or a plate", SHEET + PLATE + circle(200, 20, 5)),
                arguments("stock sheet or a plate", BLANK + ells + circle(40, 20, 4)),
                arguments("stock sheet or a plate", SHEET + BLANK + SECOND),
                arguments("stock sheet or a plate", SHEET + BLANK),
                arguments(
                        "stock sheet or a plate",
                        SHEET + circle(9, 9, 10) + circle(9, 9, 5) + circle(31, 9, 10) + circle(31, 9, 5)),
                arguments("a bend or a cut shared", line(80, 0, 80, 40) + FLANGES),
                arguments("a bend or a cut shared", PLATE + line(40, 0.001, 40, 39.999) + circle(60, 20, 5)),
                arguments("a bend or a cut shared", BLANK + line(40, 0, 40, 40) + "8 COMMON_CUT"),
                arguments("pitch circle", circle(0, 0, 50) + circle(0, 0, 35) + circle(35, 0, 4) + circle(-35, 0, 4)),
                arguments("thin ring", circle(0, 0, 15) + circle(0, 0, 14.7)),
                arguments("thin ring", circle(0, 0, 60) + circle(0, 0, 59.7)),
                arguments("thin ring", circle(0, 0, 30) + circle(0, 0, 29) + circle(9, 0, 6) + circle(9, 0, 5)),
                arguments("thin ring", BLANK + "8 Stock" + rectangle(5, 5, 35, 35) + rectangle(5.3, 5.3, 34.7, 34.7)),
                arguments("overlap", PLATE + circle(0, 0, 2)),
                arguments("overlap", PLATE + circle(40, 0, 4) + line(40, -6, 40, 6)),
                arguments("overlap", PLATE + circle(0, 0, 2) + "62 1" + circle(80, 0, 2) + "62 1"),
                arguments("overlap", PLATE + circle(25, 20, 4) + "62 1"),
                arguments("overlap", SHEET + "8 Stock" + BLANK + rectangle(70, 10, 150, 50)));
    }

    @ParameterizedTest
    @MethodSource("doubtfulDrawings")
    void whatCanBeReadInTwoWaysIsRefused(String cause, String entities) {
        assertThatThrownBy(() -> reading.text("a.dxf", dxf("", entities))).hasMessageContaining(cause);
    }

    @Test
    void aThinRingOnANamedLayerIsARing() {
        reading.layers = List.of("0");
        assertThat(Reading.summary(reading.text("a.dxf", dxf("", circle(0, 0, 15) + circle(0, 0, 14.7)))))
                .isEqualTo("28/1");
    }

    @Test
    void namedLayersAreReadAsDrawn() {
        reading.layers = List.of("Stock", "Engrave");
        assertThat(Reading.summary(reading.text("a.dxf", dxf("", SHEET + "8 Stock" + BLANK + "8 Engrave"))))
                .isEqualTo("116800/1");
    }

    @Property(tries = 30, seed = "3")
    void partsThatShareAnEdgeStayApartAtAnyAngle(@ForAll Random random) {
        String block = BLANK + closed(80, 5, 120, 5, 120, 45, 80, 45) + open(10, 40, 10, 50, 30, 50, 30, 40);
        String file = dxf(
                "0 SECTION 2 BLOCKS 0 BLOCK 2 B" + block + "0 ENDBLK 0 ENDSEC",
                "0 INSERT 2 B 50 " + 360 * random.nextDouble());
        assertThat(Reading.summary(reading.text("a.dxf", file))).isEqualTo("3200/0 1600/0 200/0");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
1                   | 40  | 25.4 | inches, which makes the part 2032 x 2032 mm
6                   | 40  | 1000 | metres
1 9 $MEASUREMENT 70 1 | 3 | 25.4 | inches
4                   | 1   | 1    | --entry-mm-per-unit 25.4
1                   | 2   | 25.4 | ''
4                   | 900 | 1    | ''
""")
    void anUnlikelyUnitIsKeptAndTold(String header, double radius, double mmPerUnit, String warning) {
        Shape disc = reading.one(
                "a.dxf", dxf("0 SECTION 2 HEADER 9 $INSUNITS 70 " + header + " 0 ENDSEC", circle(0, 0, radius)));
        assertThat(disc.mmPerUnit()).isCloseTo(mmPerUnit, within(1e-9));
        reading.assertWarned(warning);
    }
}
