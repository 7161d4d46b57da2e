package dev.shapeline.input;

import static dev.shapeline.input.Reading.ELL;
import static dev.shapeline.input.Reading.area;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.shape.Shape;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Tags are written on one line here, with spaces for the line breaks. */
class DxfReaderTest {
    private static final String PLATE = rectangle(100, 100, 160, 140) + circle(120, 120, 5);
    private static final double PLATE_AREA = 2400 - 25 * Math.PI;

    private final Reading reading = new Reading();

    static String dxf(String sections, String entities) {
        return (sections + " 0 SECTION 2 ENTITIES " + entities + " 0 ENDSEC 0 EOF")
                .strip()
                .replaceAll(" +", "\n");
    }

    static String line(double x0, double y0, double x1, double y1) {
        return " 0 LINE 10 %s 20 %s 11 %s 21 %s ".formatted(x0, y0, x1, y1);
    }

    static String rectangle(double x0, double y0, double x1, double y1) {
        return line(x0, y0, x1, y0) + line(x1, y0, x1, y1) + line(x1, y1, x0, y1) + line(x0, y1, x0, y0);
    }

    static String circle(double x, double y, double radius) {
        return " 0 CIRCLE 10 %s 20 %s 40 %s ".formatted(x, y, radius);
    }

    private static String blocks(String blocks) {
        return "0 SECTION 2 BLOCKS " + blocks + " 0 ENDSEC";
    }

    private Shape read(String sections, String entities) {
        return reading.one("a.dxf", dxf(sections, entities));
    }

    /** The expected area, and the centroid with y down. */
    @ParameterizedTest
    @CsvSource(textBlock = """
            314.159, 3, -4, 0 CIRCLE 10 3 20 4 40 10
            314.159, -3, -4, 0 CIRCLE 10 3 20 4 40 10 230 -1
            157.08, 0, -4.244, 0 ARC 10 0 20 0 40 10 50 0 51 180 0 LINE 10 -10 20 0 11 10 21 0
            157.08, -4.244, 0, 0 ARC 10 0 20 0 40 10 50 270 51 90 230 -1 0 LINE 10 0 20 -10 11 0 21 10
            78.54, 0, -2.122, 0 ELLIPSE 10 0 20 0 11 10 21 0 40 0.5 41 0 42 3.14159265 0 LINE 10 -10 20 0 11 10 21 0
            157.08, 0, 4.244, 0 LWPOLYLINE 70 1 10 -10 20 0 42 1 10 10 20 0
            157.08, 0, -4.244, 0 POLYLINE 70 1 0 VERTEX 10 -10 20 0 42 -1 0 VERTEX 10 10 20 0 0 SEQEND
            78.54, 4.244, -4.244, 0 SPLINE 71 2 40 0 40 0 40 0 40 1 40 1 40 1 41 1 41 0.70710678 41 1 10 10 20 0 10 10 20 10 10 0 20 10 0 LWPOLYLINE 10 10 20 0 10 0 20 0 10 0 20 10
            305, 0, 0, 0 SPLINE 70 1 11 10 21 0 11 0 21 10 11 -10 21 0 11 0 21 -10
            """)
    void curvesLieWhereTheyAreDrawn(double area, double x, double y, String entities) {
        Shape shape = read("", entities);
        assertThat(area(shape)).isCloseTo(area, within(0.1));
        assertThat(shape.outline().centroid().distance(new Point(x, y))).isLessThan(0.01);
    }

    @Property(tries = 50, seed = "2")
    void looseSegmentsChainInAnyOrderDespiteTinyGaps(@ForAll long seed) {
        Random random = new Random(seed);
        List<String> lines = new ArrayList<>();
        for (int i = 0; i < ELL.size(); i++) {
            int turn = random.nextInt(2);
            Point from = ELL.point((i + turn) % ELL.size());
            Point to = ELL.point((i + 1 - turn) % ELL.size());
            String line =
                    line(from.x() + random.nextDouble() / 50, from.y(), to.x(), to.y() - random.nextDouble() / 50);
            lines.addAll(Collections.nCopies(1 + random.nextInt(2), line));
        }
        Collections.shuffle(lines, random);
        assertThat(area(read("", String.join("", lines)))).isCloseTo(1200, within(3.0));
    }

    @Test
    void aRealGapIsRefusedWithItsPosition() {
        String open = line(0, 0, 60, 0) + line(60, 0, 0, 40) + line(0, 40, 0, 2) + circle(10, 10, 3);
        assertThatThrownBy(() -> read("", open)).hasMessageContainingAll("a gap of 2", "(0, 0)", "(0, 2)");
    }

    @Test
    void annotationIsLeftOut() {
        String layers = "0 SECTION 2 TABLES 0 LAYER 2 old 62 -7 0 LAYER 2 axes 6 CENTER2 0 ENDSEC";
        String clutter = "0 TEXT 1 x 0 DIMENSION 2 *D1" + circle(0, 0, 1) + "8 old" + circle(5, 0, 1) + "8 axes"
                + circle(9, 0, 1) + "8 DIM" + circle(15, 0, 1) + "67 1" + line(90, 120, 170, 120);
        assertThat(area(read(layers, clutter + PLATE))).isCloseTo(PLATE_AREA, within(0.1));
    }

    @Test
    void theFrameAndTitleBlockOfASheetAreLeftOut() {
        String sheet = rectangle(0, 0, 297, 210)
                + rectangle(20, 10, 287, 200)
                + rectangle(187, 10, 287, 50)
                + line(187, 30, 287, 30);
        assertThat(area(read("", sheet + PLATE))).isCloseTo(PLATE_AREA, within(0.1));
        assertThat(reading.warnings).anyMatch(warning -> warning.contains("frame"));
        assertThat(read("", rectangle(0, 0, 297, 210) + circle(50, 50, 5)).holes())
                .hasSize(1);
    }

    @Test
    void partsIslandsAndRepeatsAreToldApart() {
        String entities = PLATE + circle(120, 120, 5) + circle(121, 120, 2) + circle(0, 0, 9);
        assertThat(reading.text("a.dxf", dxf("", entities)))
                .extracting(shape -> shape.holes().size())
                .containsExactlyInAnyOrder(1, 0, 0);
        assertThatThrownBy(() -> read("", PLATE + circle(100, 100, 9))).hasMessageContaining("overlap");
    }

    @Test
    void anEdgeBetweenTwoFacesOfANamedLayerIsLeftOut() {
        reading.layers = List.of("0");
        assertThat(area(read(
                        "",
                        rectangle(0, 0, 10, 10)
                                + line(10, 0, 30, 0)
                                + line(30, 0, 30, 10)
                                + line(30, 10, 10, 10)
                                + circle(5, 5, 1))))
                .isCloseTo(300 - Math.PI, within(0.01));
    }

    /** Bricks in courses, with one left out of the middle, so that sides meet at corners and halfway along. */
    @Property(tries = 20, seed = "5")
    void partsThatAreButtedStayApartInAnyOrderAndAtAnyAngle(@ForAll Random random) {
        List<String> lines = new ArrayList<>();
        for (int row = 0; row < 3; row++) {
            int[] joints = row == 1 ? new int[] {0, 20, 50, 60} : new int[] {0, 30, 40, 60};
            for (int i = 0; i < 3; i++) {
                if (row != 1 || i != 1) {
                    String brick = rectangle(joints[i], 10 * row, joints[i + 1], 10 * row + 10);
                    lines.addAll(List.of(brick.split("(?= 0 LINE)", -1)));
                }
            }
        }
        lines.add(line(30, 0, 30, -9));
        Collections.shuffle(lines, random);
        String file = dxf(
                blocks("0 BLOCK 2 B " + String.join("", lines) + circle(5, 5, 2) + "0 ENDBLK"),
                "0 INSERT 2 B 50 " + random.nextInt(360));
        assertThat(Reading.summary(reading.text("a.dxf", file)).split(" ", -1))
                .containsExactlyInAnyOrder("287/1", "100/0", "200/0", "200/0", "100/0", "300/0", "100/0", "200/0");
    }

    /** The lines from each x, y and z to the next. */
    private static String spatial(double... xyz) {
        return IntStream.range(1, xyz.length / 3)
                .mapToObj(i -> " 0 LINE 10 %s 20 %s 30 %s 11 %s 21 %s 31 %s "
                        .formatted(
                                Arrays.stream(xyz, 3 * i - 3, 3 * i + 3).boxed().toArray()))
                .collect(Collectors.joining());
    }

    static Stream<String> sketchesOutOfThePlane() {
        String upright = spatial(0, 0, 0, 80, 0, 0, 80, 0, 40, 0, 0, 40, 0, 0, 0);
        return Stream.of(
                upright,
                upright + circle(15, 0, 5),
                spatial(0, 0, 0, 80, 0, 0, 80, 40, 10, 0, 40, 10, 0, 0, 0),
                "0 POLYLINE 70 9 0 VERTEX 10 0 20 0 0 VERTEX 10 9 20 0 30 0 0 VERTEX 10 0 20 9 30 4 0 SEQEND",
                "0 SPLINE 70 1 11 10 21 0 31 0 11 0 21 10 31 5 11 -10 21 0 31 0",
                "0 SPLINE 70 1 71 1 40 0 40 0 40 1 40 2 40 3 40 3 10 0 20 0 30 0 10 9 20 0 30 3 10 0 20 9 30 0 10 0 20 0 30 0",
                circle(0, 0, 5) + "210 0 220 -1 230 0");
    }

    @ParameterizedTest
    @MethodSource("sketchesOutOfThePlane")
    void anUprightOrSlopingSketchIsRefused(String entities) {
        assertThatThrownBy(() -> read("", entities)).hasMessageContaining("does not lie in the XY plane");
    }

    @Test
    void aRaisedSketchAndThePlatesWireFrameAreReadFromAbove() {
        String top = spatial(0, 0, 3, 80, 0, 3.0001, 80, 40, 3, 0, 40, 3, 0, 0, 3) + circle(20, 20, 5) + "30 3";
        assertThat(Reading.summary(List.of(read("", top + spatial(0, 0, 0, 9, 9, 9) + "8 DIM"))))
                .isEqualTo("3121/1");
        String edges = spatial(0, 0, 0, 0, 0, 3) + spatial(80, 40, 0, 80, 40, 3) + spatial(25, 20, 0, 25, 20, 3);
        assertThat(Reading.summary(List.of(read("", top + edges + rectangle(0, 0, 80, 40) + circle(20, 20, 5)))))
                .isEqualTo("3121/1");
    }

    @Test
    void aClosedSplineIsNeverShutWithAChord() {
        String corners = " 71 3 40 0 40 0 40 0 40 0 40 1 40 1 40 1 40 1 10 0 20 0 10 60 20 0 10 60 20 40 10 0 20 40";
        assertThat(area(read("", "0 SPLINE 70 11" + corners))).isCloseTo(2400 * 61 / 90.0, within(0.5));
        assertThatThrownBy(() -> read("", "0 SPLINE 70 9" + corners)).hasMessageContaining("ends do not meet");
    }

    /** Each file ends in a fault that would be named if its elements were read before they were counted. */
    @Test
    void aFilePastTheLimitsIsRefusedBeforeItIsRead() {
        String start = "0\nSECTION\n2\nENTITIES\n";
        assertThatThrownBy(() -> reading.text("a.dxf", start + "0\nLINE\n".repeat(500_001)))
                .hasMessageContaining("more than 500000 elements");
        assertThatThrownBy(() -> reading.text("a.dxf", start + "0\nLWPOLYLINE\n" + "10\n0\n".repeat(2_000_001)))
                .hasMessageContaining("more than 2000000 points");
        assertThatThrownBy(() -> read(blocks("0 BLOCK 2 A 0 LINE 0 ENDBLK"), "0 INSERT 2 A 70 900 71 900"))
                .hasMessageContaining("more than 500000 elements");
    }

    @Test
    void aLayerCanBeChosen() {
        String entities = circle(0, 0, 10) + "8 Cut" + circle(0, 0, 5) + "8 Etch";
        reading.layers = List.of("cut");
        assertThat(read("", entities).holes()).isEmpty();
        reading.layers = List.of("cur");
        assertThatThrownBy(() -> read("", entities)).hasMessageContaining("layers: Cut, Etch");
    }

    @Test
    void insertsArePlacedInTheUnitsOfTheHeader() {
        String sections = "0 SECTION 2 HEADER 9 $INSUNITS 70 1 0 ENDSEC "
                + blocks("0 BLOCK 2 B 10 1 20 0" + circle(3, 0, 1) + "0 ENDBLK");
        Shape shape = read(sections, "0 INSERT 2 b 10 10 20 20 41 2 42 3 50 90");
        assertThat(shape.mmPerUnit()).isEqualTo(25.4);
        assertThat(area(shape)).isCloseTo(6 * Math.PI, within(0.01));
        assertThat(shape.outline().centroid().distance(new Point(10, -24))).isLessThan(1e-9);
        assertThat(reading.text("a.dxf", dxf(sections, "0 INSERT 2 B 70 3 71 2 44 5 45 5")))
                .hasSize(6);
    }

    @Test
    void blocksThatRecurOrMultiplyAreRefused() {
        assertThatThrownBy(() -> read(blocks("0 BLOCK 2 A 0 INSERT 2 A 0 ENDBLK"), "0 INSERT 2 A"))
                .hasMessageContaining("inside itself");
        assertThatThrownBy(() -> read(blocks("0 BLOCK 2 A 0 ENDBLK"), "0 INSERT 2 A 70 30000 71 30000"))
                .hasMessageContaining("expands to more than");
    }

    @Test
    void aFileThatIsCutShortOrMistypedIsRefused() {
        String whole = dxf("", PLATE);
        assertThatThrownBy(() -> reading.text("a.dxf", whole.substring(0, whole.indexOf("0\nCIRCLE"))))
                .hasMessageContaining("cut short");
        assertThatThrownBy(() -> read("", "0 CIRCLE 10 1 20 x 40 1"))
                .hasMessageContaining("line 10: \"x\" is not a number");
    }

    @Test
    void binaryReadsAsText() {
        String text = dxf("", PLATE);
        ByteBuffer out = ByteBuffer.allocate(4096).order(ByteOrder.LITTLE_ENDIAN);
        out.put("AutoCAD Binary DXF\r\n\u001a\0".getBytes(StandardCharsets.US_ASCII));
        List<String> lines = text.lines().toList();
        for (int i = 0; i < lines.size(); i += 2) {
            short code = Short.parseShort(lines.get(i));
            out.putShort(code);
            if (code < 10) {
                out.put((lines.get(i + 1) + "\0").getBytes(StandardCharsets.US_ASCII));
            } else {
                out.putDouble(Double.parseDouble(lines.get(i + 1)));
            }
        }
        Shape binary = Reading.only(reading.bytes("a.dxf", Arrays.copyOf(out.array(), out.position())));
        assertThat(binary.withId("")).isEqualTo(reading.one("a.dxf", text).withId(""));
    }
}
