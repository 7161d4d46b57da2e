package dev.shapeline.input;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shapeline.core.shape.Shape;
import java.io.IOException;
import java.io.InputStream;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Lists of points that parse, but are not the outline that they seem. In the cases, ~ is a line break. */
class PointListsTest {
    private final Reading reading = new Reading();

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
4 | read as pandas | 0,1~100,100~180,100~180,140~100,140
4 | read as pandas | 0,1~5,5~85,5~85,45~5,45
4 | read as pandas | 0,1~-40.0,-20.0~40.0,-20.0~40.0,20.0~-40.0,20.0
5 | read as pandas | 0,1~-40,-20~40,-20~40,20~-40,20~-40,-20
4 | ''             | ,0,1~0,0,0~1,80,0~2,80,40~3,0,40
4 | read as a point | 0,1~80,1~80,41~0,41
5 | ''             | 0,1~80,1~80,41~0,41~0,1
4 | ''             | x,y~0,1~80,1~80,41~0,41
""")
    void pandasHeadingIsNoVertex(int points, String warning, String table) {
        Shape shape = reading.one("a.csv", table.replace('~', '\n'));
        assertThat(shape.outline().size()).isEqualTo(points);
        assertThat(Reading.area(shape)).isEqualTo(3200);
        reading.assertWarned(warning);
    }

    @Test
    void cannysDoubledContoursAreOnePart() throws IOException {
        try (InputStream in = requireNonNull(getClass().getResourceAsStream("canny-edges.json"))) {
            Shape bracket = Reading.only(reading.bytes("a.json", in.readAllBytes()));
            assertThat(Math.abs(bracket.outline().signedArea())).isBetween(24_000.0, 25_200.0);
            assertThat(bracket.holes()).hasSize(2).allMatch(hole -> Math.abs(hole.signedArea()) < 3000);
            reading.assertWarned("twice");
        }
    }

    private static String square(int from, int to) {
        return "[[a,a],[b,a],[b,b],[a,b]]".replace("a", "" + from).replace("b", "" + to);
    }

    @Test
    void aThinRingIsAPartUnlessItHoldsAnother() {
        String ring = square(0, 100) + "," + square(2, 98);
        assertThat(Reading.summary(reading.text("a.json", "[" + ring + "]"))).isEqualTo("784/1");
        reading.assertWarned("");
        assertThat(Reading.summary(
                        reading.text("a.json", "[" + ring + "," + square(20, 40) + "," + square(22, 38) + "]")))
                .isEqualTo("9600/1");
        reading.assertWarned("twice");
    }

    @Test
    void anOutlineThatCannyLeftOpenIsRefused() {
        String hole = square(20, 40) + ",[[21,20],[39,20],[40,21],[40,39],[39,40],[21,40],[20,39],[20,21]]";
        assertThatThrownBy(() -> reading.text("a.json", "[" + hole + ",[[0,0],[99,0],[99,99],[99,0]]]"))
                .hasMessageContaining("does not close");
    }

    @ParameterizedTest
    @ValueSource(strings = {"%1$d %2$d", "%2$d %1$d", "%1$d -%2$d"})
    void pointsInScanOrderAreNotTaught(String format) {
        String table = IntStream.range(0, 40)
                .mapToObj(i -> format.formatted(i % 2 * (30 + i), i / 2))
                .collect(Collectors.joining("\n"));
        assertThat(reading.text("a.txt", table)).hasSize(1);
        reading.assertWarned("scan order");
        reading.teaching = true;
        assertThatThrownBy(() -> reading.text("a.txt", table)).hasMessageContaining("scan order");
        String record = "{\"points\":[[" + table.replace(' ', ',').replace("\n", "],[") + "]]}";
        assertThatThrownBy(() -> reading.text("a.jsonl", record))
                .hasMessageContaining("line 1: the points are in scan order");
    }

    @Test
    void scanOrderIsFoundWhereTheZigzagDoesNotCrossItself() {
        String ell = IntStream.range(0, 40)
                .mapToObj(y -> "0 " + y + "\n" + (y < 39 ? 9 : 900) + " " + y + "\n")
                .collect(Collectors.joining());
        reading.text("a.txt", ell);
        reading.assertWarned("scan order");
    }

    @Test
    void aSawIsSortedAndStillAnOutline() {
        reading.teaching = true;
        String teeth = IntStream.rangeClosed(0, 40)
                .mapToObj(i -> i + " " + (5 + i % 2) + "\n")
                .collect(Collectors.joining());
        assertThat(Reading.area(reading.one("a.txt", "0 0\n" + teeth + "40 0"))).isEqualTo(220);
    }
}
