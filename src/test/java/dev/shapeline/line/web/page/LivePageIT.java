package dev.shapeline.line.web.page;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shapeline.core.gauge.MeasureProposals;
import dev.shapeline.core.shape.ImageSize;
import dev.shapeline.core.shape.Measure;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.Silhouette;
import dev.shapeline.study.simulate.Catalogue;
import dev.shapeline.study.simulate.Flaws;
import dev.shapeline.study.simulate.SimulatedCamera;
import dev.shapeline.testing.Bolts;
import dev.shapeline.testing.Program;
import dev.shapeline.testing.Samples;
import dev.shapeline.testing.Slow;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;
import org.openqa.selenium.interactions.Actions;

/** The live view in a browser. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Slow
class LivePageIT {
    static final String HOSTILE = "<img src=x onerror=\"document.title='run'\"><b>&amp;</b>";

    private final SimulatedCamera camera = new SimulatedCamera(1);
    private Browser browser;

    @BeforeAll
    void startBrowser() {
        browser = Browser.chromium();
    }

    @AfterAll
    void stopBrowser() {
        Optional.ofNullable(browser).ifPresent(Browser::close);
    }

    @Test
    void theDemoFillsThePageAndItsTokenUnlocksIt(@TempDir Path folder) {
        try (Program demo = new Program(folder, List.of("demo", "--rate", "20"))) {
            browser.open(demo.awaitReady(), 1440);
            browser.awaitTexts("#status", "Live");
            browser.eventually("#latest button", tiles -> assertThat(tiles).hasSize(LivePage.LATEST));
            browser.eventually("#labels .name", labels -> assertThat(labels).contains("gear", "keyed-gear"));
            browser.eventually(
                    "#rejects .reason",
                    reasons -> assertThat(reasons).isNotEmpty().doesNotContain(""));
            browser.eventually("#p50, #rate", figures -> assertThat(figures).allMatch(text -> text.matches("\\d.*")));
            browser.click("[href='#gallery']");
            browser.eventually("#entries img", entries -> assertThat(entries).hasSameSizeAs(Catalogue.hardware()));
            browser.awaitWords("#history", "demo");
            assertThat(browser.find("#revision").getText()).matches("revision \\d+ · 10 entries");
            assertThat(browser.shown("button")).containsExactly("Unlock");
            browser.click("#lock");
            browser.reach("#token").sendKeys(demo.awaitMessage("the token (\\w+)") + "\n");
            browser.reach("#entries button");
            assertThat(browser.console()).noneMatch(line -> line.contains("Content Security Policy"));
        }
    }

    @Test
    void aPartOfTwoViewsCountsOnceAndEachCameraShowsItsLatestFrame() {
        try (StagedLine line = new StagedLine(0, "", false)) {
            line.teach(Bolts.ENTRIES);
            line.passViews(Stream.of(Bolts.seen("top", 7, Bolts.ROUND), Bolts.seen("side", 7, Bolts.side(20)))
                    .map(view -> view.withFrame(new ImageSize(100, 80)))
                    .toList());
            browser.open(line.url(), 1440);
            browser.awaitTexts("#total, #focus h3", "1", "round-20");

            browser.click("#show-frames");

            browser.awaitTexts("#frames figcaption", "side · trigger 7", "top · trigger 7");
        }
    }

    @Test
    void markupStaysTextAndPartsCanBeHeldAndEntriesFound() {
        List<Shape> drawings = new ArrayList<>(Catalogue.parts(30, 1));
        Shape plain = drawings.get(0);
        Measure overall = MeasureProposals.of(plain, Silhouette.of(plain)).get(0);
        Shape drawing = plain.withId(HOSTILE)
                .withLabel(HOSTILE)
                .withTeaching(plain.teaching()
                        .withMeasures(List.of(new Measure(HOSTILE, overall.kind(), overall.at(), null, null))));
        drawings.set(0, drawing);
        try (StagedLine line = new StagedLine(0, "", false)) {
            line.teach(drawings);
            line.pass(camera.shoot(Flaws.damage(drawing, new SplittableRandom(1))), 1500);
            line.pass(camera.shoot(drawing), 1500);
            browser.open(line.url(), 1440);
            browser.awaitTexts("#focus .verdict, #focus h3, #labels .name", "Matched", HOSTILE, HOSTILE);
            browser.awaitTexts("#rejects b, #rejects .cut", "Out of tolerance", HOSTILE);
            assertThat(browser.texts(".measures > *"))
                    .satisfiesExactly(
                            name -> assertThat(name).isEqualTo(HOSTILE),
                            value -> assertThat(value).matches("\\d+\\.\\d{3}"));
            assertThat(browser.find("#focus img").getDomProperty("naturalWidth"))
                    .isEqualTo("400");
            assertThat(browser.shown("#tabs a")).containsExactly("Live", "Gallery");

            browser.click("#rejects button");
            browser.awaitTexts("#focus-title, #focus .verdict", "Held part", "Out of tolerance");
            assertThat(browser.shown(".writes, #lock")).isEmpty();
            browser.click("#pause");
            browser.awaitTexts("#focus-title, #focus .verdict", "Latest part", "Matched");

            browser.click("[href='#gallery']");
            browser.awaitTexts("#revision, #pages", "revision 7 · 30 entries", "1 / 3");
            browser.click("#next");
            browser.awaitTexts("#pages", "2 / 3");
            browser.find("#find-entry").sendKeys("<B>&");
            browser.awaitTexts("#entries span", HOSTILE);
            assertThat(browser.texts("img[src='x'], [onerror]")).isEmpty();
            assertThat(browser.driver.getTitle()).isNotEqualTo("run");
        }
    }

    @Test
    void listsStandStillUnderThePointerAndTheFocus() {
        try (StagedLine line = new StagedLine(0, "", false)) {
            line.refuse("first");
            line.refuse("second");
            browser.open(line.url(), 1440);
            browser.awaitTexts("#rejects .reason", "second", "first");
            new Actions(browser.driver)
                    .moveToElement(browser.find("#rejects button"))
                    .perform();
            IntStream.range(0, 20).forEach(i -> line.refuse("later-" + i));
            // The other list moves on once the mouse has come to rest.
            browser.eventually("#latest button", tiles -> assertThat(tiles).hasSize(LivePage.LATEST));
            browser.awaitTexts("#rejects-behind", "standing still · 12+ new");
            new Actions(browser.driver).click().perform();
            browser.awaitTexts("#focus-title, #focus .facts > p", "Held part", "second");

            new Actions(browser.driver)
                    .moveToElement(browser.find("h1"))
                    .sendKeys(Keys.TAB, Keys.ESCAPE)
                    .perform();
            line.refuse("last");
            browser.awaitTexts("#latest-behind, #focus .facts > p", "", "last");
            assertThat(browser.texts("#rejects :focus .reason")).containsExactly("first");

            browser.click("h1");
            browser.awaitTexts("#rejects :first-child > * > .reason", "last");
        }
    }

    @Test
    void aPhoneKeepsTheStatusInSightAndOpensATappedPartWithItsWholeLabel() {
        List<Shape> washers = IntStream.range(0, 4)
                .mapToObj(i -> Catalogue.parts(4, 1).get(i).withLabel("wide-washer-zinc-plated-din-9021-m1" + i))
                .toList();
        try (StagedLine line = new StagedLine(0, "secret", true)) {
            line.teach(washers);
            washers.forEach(washer -> line.pass(camera.shoot(Flaws.damage(washer, new SplittableRandom(1))), 1500));
            browser.open(line.url(), 390);
            browser.awaitTexts("#status", "Live");
            assertThat(
                            browser.list(
                                    "[...document.querySelectorAll('.cut > :last-child')].filter(end => end.scrollWidth <= end.clientWidth).map(end => end.textContent)"))
                    .containsExactly("-m13", "-m12", "-m11", "-m10", "-m13", "-m12", "-m11", "-m10");

            browser.tap("#rejects > :nth-child(3)");
            browser.awaitTexts("#opened[open] h3", "wide-washer-zinc-plated-din-9021-m11");
            browser.awaitTrue("""
                scrollY > 0 && [...document.querySelectorAll('#status, #opened img, #opened h3')]
                  .map(node => node.getBoundingClientRect()).every(box => box.top >= 0 && box.bottom <= innerHeight)""");
            assertThat(browser.illegible()).isEmpty();
        }
    }

    @Test
    void theStatusSaysWhatIsTrue() {
        try (StagedLine line = new StagedLine(0, "", false)) {
            line.fault = "restoring the gallery";
            browser.open(line.url() + "/#gallery", 1440);
            browser.awaitTexts("#status, #note", "Not sorting", "restoring the gallery");
            assertThat(browser.shown(".empty")).containsExactly("The gallery has not been restored yet.");
            line.teach(List.of());
            line.fault = null;
            browser.awaitTexts("#status", "Nothing taught");
            line.teach(List.of(Samples.ELL));
            browser.awaitTexts("#status", "Idle");
            line.troubles.put("mqtt", "the broker does not answer");
            browser.awaitTexts("#status, #note", "Trouble", "MQTT: the broker does not answer");
            line.troubles.clear();

            browser.click("[href='#live']");
            line.pass(Samples.ELL, -90_000_000);
            browser.awaitTexts("#status, #p50, #p99", "Live", "–", "a clock is 90 s ahead");
            IntStream.range(0, 2).forEach(i -> line.pass(Samples.ELL, 3_650_000_000L));
            browser.awaitTexts("#status, #p50-unit", "Late", "min");
            IntStream.range(0, 200).forEach(i -> line.page.deadLetter("not Avro"));
            browser.awaitTexts(
                    "#status, #note > :first-child", "Unanswered", "200 records got no answer. The last: not Avro");
        }
    }

    @Test
    void numbersAreReadableAndARejectNeverEqualsItsLimit() {
        try (StagedLine line = new StagedLine(0, "", false)) {
            browser.open(line.url(), 1440);
            assertThat(browser.list("""
                import('./page/words.js').then(({ against, angle, duration }) => [against(0.6004, 0.6), against(0.6, 0.6),
                  against(1e-12, 0.3), against(0.00031, 0.0003), angle(1.5e-11), angle(359.97), angle(-90.04),
                  duration(3650000), duration(999.9), duration(7.777)].flat())"""))
                    .containsExactly(
                            "0.6004", "0.6", "0.6", "0.6", "0", "0.3", "0.00031", "0.0003", "0°", "0°", "270°", "60.8",
                            "min", "1", "s", "7.78", "ms");
        }
    }

    @Test
    void saysWhenItIsStaleAndRecoversByItself() {
        int port;
        try (StagedLine first = new StagedLine(0, "", false)) {
            port = URI.create(first.url()).getPort();
            first.refuse("before");
            browser.open(first.url(), 1440);
            browser.awaitTexts("#rejects .reason", "before");
        }
        browser.awaitTexts("#status", "No connection");
        assertThat(browser.find("main").getCssValue("filter")).isEqualTo("grayscale(1)");
        try (StagedLine second = new StagedLine(port, "", false)) {
            second.refuse("after");
            browser.awaitTexts("#rejects .reason", "after");
            browser.awaitTexts("#status, #total", "Live", "1");
        }
    }
}
