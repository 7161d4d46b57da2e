package dev.shapeline.line.web.page;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.shapeline.core.gallery.Recipe;
import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Rings;
import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.match.answer.Verdict;
import dev.shapeline.core.shape.Capture;
import dev.shapeline.core.shape.Measure;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.Teaching;
import dev.shapeline.core.teach.RecipePlans;
import dev.shapeline.core.teach.Rollback;
import dev.shapeline.input.json.ShapeJson;
import dev.shapeline.study.simulate.Catalogue;
import dev.shapeline.study.simulate.Flaws;
import dev.shapeline.study.simulate.SimulatedCamera;
import dev.shapeline.testing.Http;
import dev.shapeline.testing.Program;
import dev.shapeline.testing.Samples;
import dev.shapeline.testing.Slow;
import dev.shapeline.testing.TestLine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;

/** Changing a line from its page: a browser, the program with its watch, and a real broker. Each test has parts of its own. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Slow
class PageActionsIT {
    private static final String TOKEN = "open-sesame-4711";
    private static final List<Shape> PARTS = Catalogue.parts(8, 5);

    private final SimulatedCamera camera = new SimulatedCamera(1);
    private final TestLine line = new TestLine();
    private final Deque<AutoCloseable> started = new ArrayDeque<>(List.of(line));
    private Browser browser;
    private Program program;
    private Path folder;
    private String url;

    @BeforeAll
    void start(@TempDir Path temporary) {
        folder = temporary;
        browser = Browser.chromium();
        started.push(browser);
        line.teach(PARTS.subList(0, 3));
        program = new Program(
                folder,
                Map.of("SHAPELINE_HTTP_TOKEN", TOKEN),
                line.command("serve", "--set", "http.port=0", "--set", "watch.window.ms=1000"));
        started.push(program);
        url = program.awaitReady();
    }

    @AfterAll
    void stop() throws Exception {
        for (AutoCloseable one : started) {
            one.close();
        }
    }

    @Test
    void withoutTheTokenNothingChangesAndNoControlIsShown() {
        long revision = revision();
        for (String path : List.of(
                "token",
                "publish?key=a",
                "preview/rollback?revision=0",
                "preview/file?name=a.svg",
                "preview/part",
                "preview/group",
                "preview/recipe")) {
            assertThat(Http.send("POST", url + "/page/" + path, "").statusCode())
                    .as(path)
                    .isEqualTo(401);
        }
        browser.open(url + "/#gallery", 1440);
        browser.click("#lock");
        browser.find("#token").sendKeys("guess\n");
        browser.awaitTexts("#token-fault", "The token is wrong.");
        assertThat(browser.shown(".writes")).isEmpty();

        browser.find("#token").sendKeys(TOKEN + "\n");
        browser.reach("#choose");
        assertThat(
                        browser.list(
                                "[location.href, document.cookie, ...Object.values(localStorage), ...Object.values(sessionStorage), document.getElementById('token').value, ...performance.getEntries().map(one => one.name)]"))
                .noneMatch(text -> text.contains(TOKEN));
        browser.click("#lock");
        assertThat(browser.shown(".writes")).isEmpty();
        assertThat(program.err() + program.out()).doesNotContain(TOKEN);
        assertThat(revision()).isEqualTo(revision);
    }

    @Test
    void aGroupIsTaughtOnAPhone() {
        line.ask(IntStream.range(0, 6).mapToObj(i -> seen(3, "grouped-" + i)).toList());
        unlock("/#unknown", 390);
        browser.awaitTexts(".group:first-child h3", "6 parts");
        browser.tap(".group button");
        browser.reach("#teach-label").sendKeys("newcomer\n");
        browser.awaitWords(".comparison .move", "Then Matched: newcomer");
        assertThat(browser.illegible()).isEmpty();
        assertThat(answer(3).verdict()).isEqualTo(Verdict.UNKNOWN);
        publish(browser);
        assertThat(answer(3).label()).isEqualTo("newcomer");
    }

    @Test
    void aHeldPartWithAFlawIsTaughtOnlyOnceThatIsAcceptedAndIsRolledBack() {
        Shape flawed = Flaws.damage(PARTS.get(0), new SplittableRandom(1));
        line.ask(List.of(camera.shoot(flawed).withId("dented")));
        long before = revision();
        unlock("/", 1440);
        browser.awaitTexts("#rejects :first-child b", "Out of tolerance");
        browser.click("#rejects button");
        // By now the page itself has long forgotten the part.
        line.ask(IntStream.range(0, 20)
                .mapToObj(i -> Samples.notANumber("junk-" + i))
                .toList());
        browser.click("#focus .writes");
        browser.reach("#teach-label").sendKeys(PARTS.get(0).labelOrId() + "\n");
        browser.awaitWords("#change-note.fault", "does not fit " + PARTS.get(0).labelOrId());
        assertThat(browser.texts("#change-note")).noneMatch(text -> text.contains("--"));
        choose("sample");
        browser.awaitWords(".move.OUT_OF_TOLERANCE b", "1 turned away now, would pass");
        assertThat(browser.find("#publish").isEnabled()).isFalse();
        browser.click("#accepted");
        publish(browser);
        assertThat(line.ask(List.of(camera.shoot(flawed))).get(0).answer().verdict())
                .isEqualTo(Verdict.MATCHED);

        browser.click("[href='#gallery']");
        browser.awaitTexts("#history > :nth-child(2) b", before + " ");
        browser.click("#history > :nth-child(2) button");
        browser.awaitWords(".move", "Out of tolerance: " + PARTS.get(0).labelOrId());
        browser.awaitWords(".loss", "It removes " + PARTS.get(0).id() + "+2");
        assertThat(browser.shown(".entries.removed .entry")).hasSize(1);
        assertThat(browser.find("#publish").isEnabled()).isFalse();
        browser.click("#accepted");
        publish(browser);
        assertThat(line.ask(List.of(camera.shoot(flawed))).get(0).answer().verdict())
                .isEqualTo(Verdict.OUT_OF_TOLERANCE);
    }

    @Test
    void aDroppedFileIsRefusedWhileItsPreviewIsStale() {
        unlock("/", 1440);
        drop("notes.svg", "no drawing");
        browser.click("#try");
        browser.awaitWords("#change-note.fault", "notes.svg");
        browser.click("#change .close");

        drop("Tülle.jsonl", ShapeJson.line(PARTS.get(4).withLabel(LivePageIT.HOSTILE)));
        browser.click("#try");
        browser.awaitTexts("#effects .entry span", LivePageIT.HOSTILE);
        long other = line.teach(List.of(PARTS.get(5)));
        browser.click("#publish");
        browser.awaitTexts("#change-note", "The gallery has changed since the preview, so nothing was published.");
        assertThat(revision()).isEqualTo(other);
        browser.click("#again");
        publish(browser);
        assertThat(answer(4).label()).isEqualTo(LivePageIT.HOSTILE);
        assertThat(browser.texts("img[src='x'], [onerror]")).isEmpty();
    }

    @Test
    void aChangeoverOnAPhoneShowsThePartsThatWouldChangeBin() {
        String label = PARTS.get(1).labelOrId();

        line.change(RecipePlans.set("day", new Recipe(Map.of(label, 1), 0)));
        line.change(RecipePlans.set("night", new Recipe(Map.of(label, 2), 0)));
        line.change(RecipePlans.use("day", null));
        try {
            assertThat(answer(1).bin()).isEqualTo(1);
            unlock("/#gallery", 390);
            browser.awaitTexts("#in-use, #focus .bin", "Recipe day", "Bin 1");
            assertThat(browser.illegible()).isEmpty();
            browser.tap("#recipes .item > button");
            browser.awaitTexts(
                    ".comparison:first-of-type .move.OUT_OF_TOLERANCE bdi",
                    "bin 1 · Matched: " + label,
                    "bin 2 · Matched: " + label);
            browser.tap("#accept");
            publish(browser);
            assertThat(answer(1).bin()).isEqualTo(2);
            browser.awaitTexts("#in-use, #focus .bin", "Recipe night", "Bin 2");
        } finally {
            line.change(RecipePlans.use(null, null));
        }
    }

    @Test
    void firefoxShowsTheLineFindsAPartAndTeachesAFile() throws IOException {
        Path file = Files.writeString(folder.resolve("chosen.jsonl"), ShapeJson.line(PARTS.get(6)));
        line.ask(List.of(seen(2, "sought").withCapture(Capture.of(Map.of("trigger", "90210")))));
        try (Browser firefox = Browser.firefox()) {
            firefox.driver.get(url);
            firefox.awaitTexts(
                    "#total-title, #focus h3", "Parts, whole line", PARTS.get(2).labelOrId());
            firefox.click("[href='#find']");
            firefox.reach("#find-part").sendKeys("90210");
            // On a busy machine a search may run out of time.
            await().atMost(TestLine.PATIENCE).untilAsserted(() -> {
                firefox.click("#search button");
                firefox.eventually("#found", found -> assertThat(found).doesNotContain("Searching…"));
                assertThat(firefox.texts("#found").get(0)).contains("sought");
            });
            firefox.click("[href='#trends']");
            firefox.awaitWords(".chart b", "Turned away");
            firefox.click("[href='#gallery']");
            typeToken(firefox);
            firefox.find("#file").sendKeys(file.toString());
            firefox.click("#try");
            publish(firefox);
            assertThat(firefox.illegible()).isEmpty();
        }
        assertThat(answer(6).label()).isEqualTo(PARTS.get(6).labelOrId());
    }

    @Test
    void aFlippedPartIsRefusedAndARevisedDrawingReplacesTheOldOneWithItsRules() {
        Shape strap = Shape.of("strap-a", "strap", Samples.ELL.outline(), Rings.circle(50, 5, 2))
                .withMmPerUnit(1.0);
        Measure bore = new Measure("bore", Measure.Kind.DIAMETER, List.of(new Point(52, 5)), 3.9, 4.1);
        line.teach(
                List.of(strap.withTeaching(Teaching.NONE.withRejectFlipped(true).withMeasures(List.of(bore)))));
        unlock("/", 1440);
        drop(
                "flipped.jsonl",
                ShapeJson.line(camera.shoot(strap, camera.pose(strap, true))
                        .withId("f")
                        .withLabel("strap")));
        choose("sample");
        browser.awaitWords("#change-note.fault", "lying flipped");
        browser.click("#change .close");

        drop(
                "b.jsonl",
                ShapeJson.line(strap.withId("strap-b").withRings(strap.outline(), List.of(Rings.circle(47, 5, 2)))));
        browser.click("#try");
        browser.awaitWords("#change-note.fault", "further drawing");
        choose("replace");
        browser.awaitTexts(".loss", "It removes strap-a (strap).");
        assertThat(browser.illegible()).isEmpty();
        browser.click("#accepted");
        publish(browser);

        assertThat(entries("strap")).singleElement().satisfies(entry -> {
            assertThat(entry.teaching().rejectFlipped()).isTrue();
            assertThat(entry.teaching().measures()).extracting(Measure::name).containsExactly("bore");
        });
    }

    @Test
    void twoPhotosOfOneNameTeachTwoLabels() {
        unlock("/#gallery", 1440);
        for (String label : List.of("washer", "bracket")) {
            browser.find("#file")
                    .sendKeys(Path.of("examples/photos/taught", label, "1.jpg")
                            .toAbsolutePath()
                            .toString());
            browser.reach("#teach-label").sendKeys("photo of a " + label + "\n");
            publish(browser);
        }

        assertThat(entries("photo of a washer")).extracting(Shape::id).containsExactly("1.jpg");
        assertThat(entries("photo of a bracket")).extracting(Shape::id).containsExactly("photo of a bracket/1.jpg");
    }

    @Test
    void aDrawingWithAWrongHeaderTakesTheScaleThatIsTyped() {
        String header = "0 SECTION 2 HEADER 9 $INSUNITS 70 1 9 $MEASUREMENT 70 1 0 ENDSEC ";
        String triangle = "0 SECTION 2 ENTITIES 0 LWPOLYLINE 90 3 70 1 10 0 20 0 10 80 20 0 10 0 20 60 0 ENDSEC 0 EOF ";
        unlock("/", 1440);
        drop("gusset.dxf", (header + triangle).replace(' ', '\n'));
        browser.click("#try");
        browser.awaitWords(".warning", "“mm per unit”");
        assertThat(browser.texts(".warning")).noneMatch(text -> text.contains("--"));

        browser.click("#edit");
        browser.reach("#teach-scale").sendKeys("1\n");
        browser.awaitWords("#effects .entry small", "100 mm across");
        browser.click("#change .close");
    }

    @Test
    void aRefusalThatComesAfterTheDialogWasClosedStaysOnThePage() {
        unlock("/", 1440);
        drop("late.jsonl", ShapeJson.line(PARTS.get(7)));
        browser.click("#try");
        browser.reach("#publish");
        line.change(RecipePlans.set("spare", new Recipe(Map.of("spare", 1), 0)));
        line.change(RecipePlans.remove("spare"));

        browser.driver.executeScript(
                "document.getElementById('publish').click(); document.getElementById('change').close()");

        browser.awaitTexts(
                "#notice-text",
                "Teach late.jsonl: The gallery has changed since the preview, so nothing was published.");
        assertThat(browser.illegible()).isEmpty();
        browser.click("#dismiss");
        assertThat(browser.shown("#notice")).isEmpty();
    }

    @Test
    void aPreviewNamesEveryLabelThatLosesItsBinAndSaysWhenNoPartGetsOne() {
        long before = revision();
        List<String> labels = IntStream.range(0, 100).mapToObj(i -> "size-" + i).toList();
        long taught = line.teach(IntStream.range(0, 100)
                .mapToObj(i -> Samples.WEDGE
                        .withId(labels.get(i))
                        .withLabel(labels.get(i))
                        .withMmPerUnit(Math.pow(1.08, i)))
                .toList());
        try {
            line.change(RecipePlans.set(
                            "all", new Recipe(labels.stream().collect(Collectors.toMap(label -> label, label -> 1)), 0))
                    .then(RecipePlans.set("a-few", new Recipe(Map.of("size-0", 1), 0)))
                    .then(RecipePlans.use("all", null)));
            unlock("/#gallery", 1440);
            browser.awaitTexts("#recipes .item:first-child summary b", "a-few");
            browser.click("#recipes .item:first-child > button");
            browser.awaitWords(".loss", "99 labels lose their bin");
            assertThat(browser.texts(".loss").get(0)).contains(labels.subList(1, 100));
            browser.click("#change .close");

            browser.awaitTexts("#history > :nth-child(2) b", taught + " ");
            browser.click("#history > :nth-child(2) button");
            browser.awaitWords(".loss", "The line will have no recipe, so every part gets bin 0.");
            assertThat(browser.texts(".move b")).isNotEmpty().noneMatch(text -> text.contains("would be sorted"));
            browser.click("#change .close");
        } finally {
            line.change(new Rollback(before));
        }
    }

    /** Says what a shape is to its label, and asks for the preview. */
    private void choose(String role) {
        browser.reach("#teach-role");
        browser.find("#teach-role [value='" + role + "']").click();
        browser.click("#try");
    }

    private List<Shape> entries(String label) {
        return line.gallery().latest().entries().stream()
                .filter(entry -> entry.labelOrId().equals(label))
                .toList();
    }

    private void unlock(String view, int width) {
        browser.open(url + view, width);
        typeToken(browser);
    }

    private static void typeToken(Browser in) {
        in.click("#lock");
        in.reach("#token").sendKeys(TOKEN, Keys.ENTER);
        in.awaitTexts("#lock", "Lock");
    }

    private void drop(String name, String content) {
        browser.driver.executeScript("""
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([arguments[1]], arguments[0]));
            document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));""", name, content);
    }

    private void publish(Browser in) {
        in.click("#publish");
        in.awaitWords("#change-note.done", "Published");
        assertThat(in.texts("#change-note")).containsExactly("Published as revision " + revision() + ".");
        in.click("#change .close");
    }

    private Shape seen(int part, String id) {
        return camera.shoot(PARTS.get(part)).withId(id);
    }

    private Answer answer(int part) {
        return line.ask(List.of(seen(part, "probe"))).get(0).answer();
    }

    private long revision() {
        return line.gallery().latest().revision();
    }
}
