package dev.shapeline.line.web.page;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Rings;
import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.match.answer.Cause;
import dev.shapeline.core.match.answer.Verdict;
import dev.shapeline.core.shape.Measure;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.Teaching;
import dev.shapeline.core.teach.Rollback;
import dev.shapeline.study.simulate.SimulatedCamera;
import dev.shapeline.support.PlainJson;
import dev.shapeline.testing.Http;
import dev.shapeline.testing.Program;
import dev.shapeline.testing.Screw;
import dev.shapeline.testing.Slow;
import dev.shapeline.testing.TestLine;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.openqa.selenium.Keys;

/** The first run and the editor, with a mouse on a desktop and by touch on a phone. Each test begins with an empty line. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Slow
class CommissioningIT {
    private static final String TOKEN = "open-sesame-4711";
    private static final int DESKTOP = 1440;
    private static final int PHONE = 390;

    /** Its box is 60 by 40, so that a place on it is easily found on the screen. */
    private static final Shape BRACKET = bracket(3).withId("bracket");

    private final SimulatedCamera camera = new SimulatedCamera(1);
    private final TestLine line = new TestLine();
    private final Deque<AutoCloseable> started = new ArrayDeque<>(List.of(line));
    private Browser browser;
    private String url;
    private boolean touch;

    @BeforeAll
    void start(@TempDir Path folder) {
        browser = Browser.chromium();
        started.push(browser);
        Program program = new Program(
                folder,
                Map.of("SHAPELINE_HTTP_TOKEN", TOKEN),
                line.command("serve", "--set", "http.port=0", "--set", "warmup.ms=0", "--set", "watch.enabled=false"));
        started.push(program);
        url = program.awaitReady();
    }

    @AfterEach
    void forget() {
        awaitRevision(line.change(new Rollback(0)));
    }

    @AfterAll
    void stop() throws Exception {
        for (AutoCloseable one : started) {
            one.close();
        }
    }

    @Test
    void anEmptyLineIsSetUpFromAChessboardWithAMouse() {
        unlock("/", DESKTOP);
        choose("#photos-drop", "station/scene.jpg");
        browser.awaitWords("#scenes figcaption", "4 parts");
        type("#traced .entry:nth-child(1) input", "bracket");

        select("[name=from]", "board");
        type("[name=across]", "9");
        type("[name=down]", "6");
        type("[name=square]", "16");
        choose(
                "#calibrate-drop",
                "station/boards/1.jpg",
                "station/belt.jpg",
                "station/boards/2.jpg",
                "station/boards/3.jpg",
                "station/boards/4.jpg");
        select("#plane", "1");
        press("#calibrate-try");
        browser.awaitWords("#effects dd", "5 views of a 9x6 chessboard");
        publish();

        browser.awaitWords("#traced small", "30.1 mm across");
        type("#traced .entry:nth-child(4) input", "washer");
        press("#teach-parts");
        browser.awaitTexts("#effects .entry span", "bracket", "washer");
        publish();
        giveBins("3", "4");

        send("station/scene.jpg");
        browser.awaitTexts("#answers .verdict", "Matched", "Unknown", "Out of tolerance", "Matched");
        assertThat(browser.texts("#answers .bin")).containsExactly("Bin 3", "Bin 0", "Bin 0", "Bin 4");
        browser.awaitTrue("document.querySelectorAll('.step.complete').length === 5");
        assertThat(browser.illegible()).isEmpty();
        assertThat(browser.console())
                .noneMatch(said -> said.contains("Uncaught") || said.contains("Content Security Policy"));
    }

    @Test
    void anEmptyLineIsSetUpFromARoundPartByTouch() {
        unlock("/", PHONE);
        choose("#photos-drop", "photos/taught/washer/1.jpg", "photos/taught/wedge/1.jpg");
        browser.awaitWords("#scenes figcaption", "1 (2).jpg");
        calibrateByDisc("12,00");
        publish();

        browser.awaitWords("#traced small", "12 mm across");
        type("#traced .entry:nth-child(1) input", "washer");
        type("#traced .entry:nth-child(2) input", "w".repeat(200));
        press("#teach-parts");
        browser.reach("#publish");
        assertThat(browser.texts("#effects").get(0)).contains("w…w").doesNotContain("w".repeat(61));
        assertThat(browser.illegible()).isEmpty();
        publish();
        giveBins("7", "");

        send("photos/taught/washer/1.jpg");
        browser.awaitTexts("#answers .bin", "Bin 7");
        assertThat(browser.illegible()).isEmpty();

        calibrateByDisc("12.6");
        browser.awaitWords(".loss", "5% larger");
        assertThat(browser.find("#publish").isEnabled()).isFalse();
    }

    @ParameterizedTest
    @ValueSource(ints = {DESKTOP, PHONE})
    void anEntryGetsItsLimitsFromClicks(int width) {
        awaitRevision(
                line.teach(List.of(BRACKET, camera.shoot(BRACKET).withId("seen").withLabel("bracket"))));
        assertThat(answer(bracket(3.2)).verdict()).isEqualTo(Verdict.MATCHED);
        unlock("/#gallery", width);
        press("#entries .entry:nth-child(2) button");

        press("#tools [name=diameter]");
        point(45, 30);
        browser.awaitWords("#hint", "There is no edge there");
        point(10.5, 25);
        browser.awaitWords(".own", "6.000 mm");
        type("[name=min]", "5,9");
        type("[name=max]", "6,100");
        browser.awaitWords(".limits .fault", "write 6.100 or 6100");
        browser.find("[name=max]").sendKeys(Keys.BACK_SPACE);
        browser.awaitWords(".values .recent", "outside");
        browser.awaitWords(".values .sample", "2 samples");

        press("#tools [name=distance]");
        point(40, -0.5);
        point(40, 10.5);
        browser.awaitWords(".own", "10.000 mm");
        press("#tools [name=zone]");
        point(52, -1.5);
        point(62, 13);
        press("#tool-finish");
        type("#editor-zones input", "0.2");
        press("#tools [name=pick]");
        point(10, 8);
        browser.reach("#editor-tolerance").sendKeys(Keys.BACK_SPACE, "0,8");
        select("#editor-flipped", "reject");
        browser.awaitWords("#editor-passing", "2 of 2 samples");
        assertThat(browser.illegible()).isEmpty();
        press("#editor-preview");
        browser.awaitWords(".move", "Then Out of tolerance: bracket");
        publish();

        browser.eventually(
                "#entries .entry",
                tiles -> assertThat(tiles)
                        .hasSize(2)
                        .allSatisfy(tile -> assertThat(tile)
                                .contains("diameter 5.9 to 6.1 mm", "± 0.8 mm", "1 zone · pick point · not flipped")));
        assertThat(browser.shown("#editor")).isEmpty();
        assertThat(answer(bracket(3)).verdict()).isEqualTo(Verdict.MATCHED);
        assertThat(answer(bracket(3.2)).cause()).isEqualTo(Cause.MEASURE);
        assertThat(requireNonNull(entry("bracket").teaching().pickPoint()).distance(new Point(10, 8)))
                .isLessThan(0.5);
        assertThat(browser.console())
                .noneMatch(said -> said.contains("Uncaught") || said.contains("Content Security Policy"));
    }

    @Test
    void aFingerBetweenTwoEdgesZoomsInAndAStaleEditIsRefused() {
        Shape slotted = BRACKET.withRings(BRACKET.outline(), List.of(Rings.box(25, 1, 55, 9)));
        awaitRevision(line.teach(List.of(slotted)));
        unlock("/#gallery", PHONE);
        press("#entries button");
        press("#tools [name=distance]");
        point(40, 0.5);
        browser.awaitWords("#hint", "Two edges are close");
        point(40, -0.2);
        point(40, 1.2);
        browser.awaitWords(".own", "1.000 mm");

        line.teach(List.of(slotted.withTeaching(Teaching.NONE.withTolerance(0.3))));
        press("#editor-preview");
        browser.awaitWords("#change-note.fault", "Someone has changed this label");
        assertThat(entry("bracket").teaching().measures()).isEmpty();
    }

    @Test
    void aThreadOfAnotherClassThanTheUsualGetsItsLimits() {
        awaitRevision(line.teach(List.of(Shape.of("screw", "screw", new Screw(20, 1, 5.99, 4.75, 0, 9.6).at(0))
                .withMmPerUnit(1.0))));
        unlock("/#gallery", DESKTOP);
        press("#entries button");
        type("#thread-name", "M6-6h\n");
        browser.awaitWords(".own", "5.990 mm");
        browser.awaitWords("#proposals", "straightness");
        press("#editor-preview");
        publish();

        assertThat(entry("screw").teaching().measures())
                .extracting(Measure::name, Measure::min, Measure::max)
                .contains(tuple("major-diameter", 5.82, 6.0));
    }

    @Test
    void nothingIsTriedWithoutTheTokenAndOneInOtherLettersIsCalledWrong() {
        for (String path : List.of(
                "entry",
                "entry/try",
                "entry/thread",
                "scenes",
                "bins",
                "preview/entry",
                "preview/camera",
                "preview/bins")) {
            assertThat(Http.send("POST", url + "/page/" + path, "").statusCode())
                    .as(path)
                    .isEqualTo(401);
        }
        browser.open(url, DESKTOP);
        browser.click("#setup-unlock");
        browser.reach("#token").sendKeys("сезам\n");
        browser.awaitWords("#token-fault", "The token is wrong: a token has only ASCII");
        assertThat(browser.shown(".writes")).isEmpty();
    }

    private static Shape bracket(double bore) {
        return Shape.of("part", "bracket", Rings.ELL, Rings.circle(10, 25, bore))
                .withMmPerUnit(1.0)
                .withTeaching(Teaching.NONE.withTolerance(1.0));
    }

    private void calibrateByDisc(String diameter) {
        browser.reach("[name=diameter]").clear();
        type("[name=diameter]", diameter);
        choose("#calibrate-drop", "photos/taught/washer/1.jpg");
        press("#calibrate-try");
    }

    private void giveBins(String... bins) {
        browser.awaitWords("#step-teach-state", "2 entries");
        press("#give-bins");
        type("#recipe-name", "day");
        for (int i = 0; i < bins.length; i++) {
            browser.reach("#recipe-bins :nth-child(" + (i + 1) + ") > input").sendKeys(bins[i] + " ");
        }
        press("#recipe .main");
        publish();
    }

    private void send(String photo) {
        choose("#send-drop", photo);
        press("#send");
    }

    private void unlock(String view, int width) {
        touch = width == PHONE;
        browser.open(url + view, width);
        press("#lock");
        type("#token", TOKEN + "\n");
        browser.awaitTexts("#lock", "Lock");
    }

    private void press(String selector) {
        browser.awaitTrue("document.querySelector(arguments[0])?.disabled === false", selector);
        if (touch) {
            browser.tap(selector);
        } else {
            browser.click(selector);
        }
    }

    private void type(String selector, String text) {
        browser.reach(selector).sendKeys(text);
    }

    private void select(String selector, String value) {
        browser.reach(selector);
        browser.find(selector + " [value='" + value + "']").click();
    }

    private void choose(String zone, String... examples) {
        browser.reach(zone);
        browser.find(zone + " input")
                .sendKeys(Stream.of(examples)
                        .map(name -> Path.of("examples", name).toAbsolutePath().toString())
                        .collect(Collectors.joining("\n")));
    }

    /** At a place on the bracket, in its mm. */
    private void point(double x, double y) {
        browser.reach("#stage");
        List<String> box = browser.list(
                "Object.values(document.querySelector('#stage .material').getBoundingClientRect().toJSON())");
        double scale = Double.parseDouble(box.get(2)) / 60;
        browser.point(touch, Double.parseDouble(box.get(0)) + x * scale, Double.parseDouble(box.get(1)) + y * scale);
    }

    private void publish() {
        press("#publish");
        browser.awaitWords("#change-note.done", "Published");
        awaitRevision(line.gallery().latest().revision());
        press("#change .close");
    }

    private void awaitRevision(long revision) {
        TestLine.eventually(() -> PlainJson.MAPPER
                        .readTree(Http.get(url + "/page/state").body())
                        .at("/gallery/revision")
                        .asLong()
                == revision);
    }

    private Shape entry(String id) {
        return line.gallery().latest().entries().stream()
                .filter(entry -> entry.id().equals(id))
                .findFirst()
                .orElseThrow();
    }

    private Answer answer(Shape part) {
        return line.ask(List.of(camera.shoot(part, camera.pose(part, false))))
                .get(0)
                .answer();
    }
}
