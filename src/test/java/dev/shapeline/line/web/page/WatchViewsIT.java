package dev.shapeline.line.web.page;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shapeline.core.shape.Capture;
import dev.shapeline.line.event.Alert;
import dev.shapeline.line.event.Statistics;
import dev.shapeline.line.event.Totals;
import dev.shapeline.line.event.UnknownGroup;
import dev.shapeline.testing.Samples;
import dev.shapeline.testing.Slow;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What the page shows of the watch, and how legible all of it is. */
@Slow
class WatchViewsIT {
    private static final String HOSTILE = LivePageIT.HOSTILE;
    private static final Instant START = Instant.parse("2026-01-05T06:00:00Z");

    @Test
    void everyViewShowsItsDataAsTextAndIsLegibleOnEveryScreen() {
        try (Browser browser = Browser.chromium();
                StagedLine line = staged()) {
            for (int width : new int[] {1440, 390}) {
                browser.open(line.url(), width);
                browser.awaitTexts(
                        "#status, #note, #total-title, #total",
                        "Alert",
                        HOSTILE + " drifts",
                        "Parts, whole line",
                        "1,200");
                browser.awaitTexts("#labels .name", HOSTILE, "All other labels");
                assertLegible(browser);

                browser.click("[href='#trends']");
                browser.awaitTexts(".chart b", "Parts a minute", "Turned away", "Deviation of " + HOSTILE + " (left)");
                browser.awaitTexts("#alerts b", "Drift", "Silent camera, over");
                browser.reach("#series").sendKeys("<");
                browser.awaitTexts(
                        ".chart figcaption small",
                        "latest 0.19 ± 0.01 · limit 0.3 · Ppk 3.67",
                        "latest 12.019 ± 0.01 · limits 11.9 to 12.1 · Ppk 2.5 · Cpk 2.7",
                        "latest 100",
                        "latest 10 %");
                assertLegible(browser);

                browser.click("[href='#unknown']");
                browser.awaitTexts(".group h3, .group span", "14 parts", "turned away as " + HOSTILE);
                assertThat(browser.shown(".writes")).isEmpty();
                assertLegible(browser);

                browser.click("[href='#find']");
                browser.reach("#find-part").sendKeys("nobody\n");
                browser.awaitWords("#found", "No part");
                browser.find("#find-part").clear();
                browser.find("#find-part").sendKeys(HOSTILE + "\n");
                browser.click("#found button");
                browser.eventually("#opened dd", facts -> assertThat(facts).contains(HOSTILE, "4711"));
                assertThat(browser.find("#opened img").getDomProperty("naturalWidth"))
                        .isEqualTo("400");
                assertLegible(browser);
                assertThat(browser.texts("img[src='x'], [onerror]")).isEmpty();
                assertThat(browser.console())
                        .noneMatch(said -> said.contains("Content Security Policy") || said.contains("TypeError"));
            }
        }
    }

    @Test
    void onAPhoneNoAlertOrRejectHidesAnotherAndAHeldPartIsLetGo() {
        try (Browser browser = Browser.chromium();
                StagedLine line = staged()) {
            line.alerts.add(alert(Alert.Kind.REJECTS, "a newer alert"));
            for (int i = 0; i < 25; i++) {
                line.pass(Samples.seen(Samples.WEDGE, "twin"), 900);
            }
            browser.open(line.url() + "#trends", 390);
            browser.awaitTexts("#note span", HOSTILE + " drifts", "a newer alert");
            browser.awaitTexts("#over-title", "One that is over");
            assertThat(browser.shown("#alerts b")).containsExactlyInAnyOrder("Drift", "More rejects");

            browser.tap("[href='#find']");
            browser.reach("#find-part").sendKeys("twin");
            browser.driver.executeScript(
                    "for (const click of [1, 2]) document.querySelector('#search button').click()");
            browser.awaitWords("#found p", "These are the latest 20");
            assertThat(browser.list("performance.getEntriesByType('resource').map(one => one.name)"))
                    .filteredOn(address -> address.contains("/find?"))
                    .hasSize(1);

            browser.tap("#found button");
            browser.awaitTrue("document.querySelector('#opened').open");
            browser.driver.navigate().back();
            browser.awaitTrue("!document.querySelector('#opened').open && location.hash === '#find'");

            // From here the page's clock runs a thousand times as fast, as far as waiting for hands goes.
            browser.driver.executeScript("""
                    const [now, start, wait] = [Date.now, Date.now(), setTimeout];
                    Date.now = () => start + 1000 * (now() - start);
                    window.setTimeout = (work, millis) => wait(work, millis > 1000 ? millis / 1000 : millis);
                    document.querySelector('#found button').click();""");
            browser.awaitTrue("!document.querySelector('#opened').open && !history.state");

            browser.open(line.url(), 1440);
            browser.awaitTrue("document.querySelector('#rejects').children.length > 5");
            browser.awaitTrue(
                    "(document.querySelector('#rejects').scrollTop = 200) === document.querySelector('#rejects').scrollTop");
            line.refuse("newest");
            browser.awaitWords("#rejects > :first-child", "newest");
            browser.awaitTrue("document.querySelector('#rejects').scrollTop === 0");
        }
    }

    private static void assertLegible(Browser browser) {
        for (String scheme : List.of("light", "dark")) {
            browser.emulate(
                    "setEmulatedMedia",
                    Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", scheme))));
            assertThat(browser.illegible()).as(scheme).isEmpty();
        }
    }

    private static StagedLine staged() {
        StagedLine line = new StagedLine(0, "secret", true);
        line.teach(List.of(Samples.ELL.withLabel(HOSTILE)));
        line.pass(Samples.seen(Samples.WEDGE, "stranger"), 900);
        line.pass(Samples.seen(Samples.ELL, HOSTILE).withCapture(Capture.of(Map.of("trigger", "4711"))), 900);
        line.totals = new Totals(
                START,
                START,
                Map.of("MATCHED", 1100L, "OUT_OF_TOLERANCE", 100L),
                Map.of(),
                Map.of(HOSTILE, 1000L, "", 100L),
                Map.of(HOSTILE, 100L),
                null);
        for (int i = 0; i < 20; i++) {
            line.windows.add(new Statistics(
                    HOSTILE,
                    "left",
                    START.plusSeconds(60L * i),
                    START.plusSeconds(60L * i + 60),
                    Map.of("MATCHED", 90L, "OUT_OF_TOLERANCE", 10L),
                    Map.of(),
                    new Statistics.Quantity("deviation", 100, 0.01 * i, 0.01, 0, 1, null, 0.3, 11 / 3.0, null),
                    List.of(new Statistics.Quantity("bore", 100, 12 + 0.001 * i, 0.01, 11, 13, 11.9, 12.1, 2.7, 2.5))));
        }
        line.alerts.add(alert(Alert.Kind.DRIFT, HOSTILE + " drifts"));
        line.alerts.add(alert(Alert.Kind.SILENT, "left is silent").cleared(START.plusSeconds(90)));
        line.groups.add(new UnknownGroup(
                "g1",
                14,
                START,
                START,
                List.of(),
                List.of(),
                HOSTILE,
                "FLAW",
                Samples.WEDGE.outline(),
                List.of(),
                null));
        return line;
    }

    private static Alert alert(Alert.Kind kind, String message) {
        return new Alert(
                message, kind, null, null, "part", START, null, message, null, null, null, null, null, null, null, null,
                null);
    }
}
