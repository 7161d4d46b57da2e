package dev.shapeline.render.svg;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.inspect.Correspondence;
import dev.shapeline.core.inspect.Deviation;
import dev.shapeline.core.inspect.Fit;
import dev.shapeline.core.inspect.Pose;
import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.match.answer.Cause;
import dev.shapeline.core.match.answer.Verdict;
import dev.shapeline.core.shape.Limits;
import dev.shapeline.core.shape.Measurement;
import dev.shapeline.core.shape.Shape;
import java.io.StringReader;
import java.util.List;
import java.util.SplittableRandom;
import javax.xml.xpath.XPathExpressionException;
import javax.xml.xpath.XPathFactory;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.xml.sax.InputSource;

class PictureTest {
    private static final Shape ENTRY =
            Shape.of("e", "L", Ring.of(0, 0, 40, 0, 40, 10, 10, 10, 10, 30, 0, 30), Ring.of(2, 2, 6, 2, 6, 6));
    private static final Pose POSE = new Pose(3, 90, 500, 200, true, 1);

    @Test
    void theTaughtOutlineLiesOnTheQueryWhenThePoseIsExact() throws XPathExpressionException {
        Shape query = ENTRY.moved(POSE.toSimilarity());
        Point corner = query.outline().point(0);
        Fit fit = new Fit(
                POSE,
                new Deviation(0, 0, corner.x(), corner.y()),
                List.of(new Correspondence(0, 0, corner.x(), corner.y())),
                0.3,
                null,
                corner,
                false,
                List.of(),
                List.of(),
                null);

        String svg = Overlay.svg(
                query,
                new Answer("q", Verdict.MATCHED, "L", null, null, List.of(), null, fit, Answer.ALGORITHM),
                ENTRY);

        String path = find(svg, "//*[@class='query']/@d");
        assertThat(path.split("M", -1)).hasSize(3);
        assertThat(find(svg, "//*[@class='taught']/@d")).isEqualTo(path);
        for (String mark : List.of("worst", "link", "pick")) {
            assertThat(path)
                    .startsWith(find(
                            svg, "concat('M', //*[@class='%s']/@cx, ',', //*[@class='%1$s']/@cy)".formatted(mark)));
        }
        assertThat(svg).contains("limit 0.3", "flipped");
    }

    @Test
    void theCaptionKeepsTheEndOfAnIdAndTellsARejectFromItsLimit() {
        Fit fit = new Fit(
                POSE,
                new Deviation(0.60004, 0, 0, 0),
                List.of(),
                0.6,
                null,
                null,
                false,
                List.of(),
                List.of(new Measurement("bore", 8.08003, false)),
                null);
        String reason = "word ".repeat(30) + "last";
        Answer answer = new Answer(
                "folder/".repeat(20) + "a.png#12",
                Verdict.OUT_OF_TOLERANCE,
                "L",
                Cause.FLAW,
                reason,
                List.of(),
                null,
                fit,
                Answer.ALGORITHM);

        assertThat(Overlay.svg(ENTRY, answer, ENTRY.withMmPerUnit(1.0)))
                .contains("a.png#12<", "0.60004 mm (limit 0.6 mm)", "8.08003 (fails)", "last<", "as taught");
    }

    @Test
    void markupInALabelStaysText() throws XPathExpressionException {
        String label = "<b onclick='x'>&\"</b>";
        Answer answer =
                new Answer("q\0\ud800", Verdict.MATCHED, label, null, null, List.of(), null, null, Answer.ALGORITHM);

        assertThat(find(Overlay.svg(ENTRY, answer, null), "//*[@font-weight]")).endsWith(label);
    }

    @Property(tries = 100, seed = "1")
    void anyTextGivesWellFormedXml(@ForAll String text) throws XPathExpressionException {
        Answer answer = Answer.refusal(text, Verdict.INVALID, Cause.UNUSABLE, text + " " + text);

        assertThat(find(Overlay.svg(ENTRY, answer, null), "name(/*)")).isEqualTo("svg");
    }

    @Test
    void unusableAndHugeOutlinesGiveASmallValidPicture() throws XPathExpressionException {
        double nan = Double.NaN;
        Fit fit = new Fit(
                new Pose(nan, nan, nan, nan, false, 1),
                new Deviation(nan, nan, nan, nan),
                List.of(),
                null,
                null,
                null,
                false,
                List.of(),
                List.of(),
                null);
        for (Ring ring : List.of(
                Ring.of(),
                Ring.of(1, 1),
                Ring.of(0, 0, nan, 1, 5, Double.POSITIVE_INFINITY, 9, 9),
                Ring.of(-1.7e308, 0, 1.7e308, 0, 0, 1e-300),
                Ring.of(new SplittableRandom(1).doubles(2L * Limits.POINTS).toArray()))) {
            Answer answer = new Answer("q", Verdict.INVALID, null, null, "no", List.of(), null, fit, Answer.ALGORITHM);

            String svg = Overlay.svg(Shape.of("q", null, ring, ring), answer, ENTRY);

            assertThat(svg).doesNotContain("NaN", "Infinity").hasSizeLessThan(1_000_000);
            assertThat(find(svg, "count(//*[@class='query'])")).isEqualTo("1");
        }
    }

    @Test
    void axesHaveRoundEndsThatEncloseTheValues() {
        assertThat(Axis.enclosing(new double[] {3, 97, Double.NaN}, false).ticks())
                .containsExactly(0.0, 20.0, 40.0, 60.0, 80.0, 100.0);
        assertThat(Axis.enclosing(new double[] {0, 0.02, 5}, true).share(1)).isCloseTo(2 / 3.0, within(1e-12));
        assertThat(Axis.enclosing(new double[0], false).share(1)).isEqualTo(1);
    }

    @Test
    void aPlotLeavesOutWhatItsAxesCannotShow() throws XPathExpressionException {
        double[] x = {1, 2, 3, 4};
        double[] y = {10, 0, Double.NaN, 0.1};

        String svg = new Plot("<t>", "x", "y")
                .logY()
                .line("a", x, y)
                .bars("", x, y)
                .draw(400, 300)
                .toString();

        assertThat(find(svg, "count(//*[local-name()='circle'])")).isEqualTo("2");
        assertThat(find(svg, "count(//*[@fill-opacity])")).isEqualTo("2");
    }

    private static String find(String svg, String path) throws XPathExpressionException {
        return XPathFactory.newInstance().newXPath().evaluate(path, new InputSource(new StringReader(svg)));
    }
}
