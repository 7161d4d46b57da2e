package dev.shapeline.line.web.page;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shapeline.core.gallery.Gallery;
import dev.shapeline.core.gauge.MeasureProposals;
import dev.shapeline.core.geometry.Measure;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.geometry.Shape;
import dev.shapeline.core.geometry.Silhouette;
import dev.shapeline.core.match.MatchSettings;
import dev.shapeline.core.match.Pipeline;
import dev.shapeline.core.match.Profile;
import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.match.answer.Cause;
import dev.shapeline.core.match.answer.Verdict;
import dev.shapeline.line.web.HttpServer;
import dev.shapeline.study.simulate.Catalogue;
import dev.shapeline.study.simulate.Flaws;
import dev.shapeline.study.simulate.SimulatedCamera;
import dev.shapeline.testing.Program;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LivePageIT {
    private static final String HOSTILE = "<img src=x onerror=\"document.title='run'\"><b>&amp;</b>";

    private final Pipeline untaught = new Pipeline(MatchSettings.of(Profile.PARTS));
    private final AtomicInteger readiness = new AtomicInteger(200);

    @TempDir
    Path folder;

    @Test
    void theDemoFillsThePage() {
        try (Browser browser = new Browser();
                Program demo = new Program(folder, List.of("demo", "--rate", "20"))) {
            browser.driver.get(demo.awaitReady());

            browser.awaitTexts("#status", "Live");
            browser.eventually("#latest button", tiles -> assertThat(tiles).hasSize(LivePage.LATEST));
            browser.eventually("#labels .line", labels -> assertThat(labels).contains("gear", "keyed-gear"));
            browser.eventually(
                    "#rejects .reason",
                    reasons -> assertThat(reasons).isNotEmpty().doesNotContain(""));
            browser.eventually("#p50, #rate", figures -> assertThat(figures).allMatch(text -> text.matches("\\d.*")));
            browser.eventually("#entries img", entries -> assertThat(entries).hasSameSizeAs(Catalogue.hardware()));
            assertThat(browser.find("#revision").getText()).matches("revision \\d+ · 10 entries");
            assertThat(browser.console()).noneMatch(line -> line.contains("Content Security Policy"));
        }
    }

    @Test
    void markupStaysTextAndPartsCanBeHeldAndEntriesFound() {
        List<Shape> drawings = Catalogue.parts(30, 1);
        Measure overall = MeasureProposals.of(drawings.get(0), Silhouette.of(drawings.get(0)))
                .get(0);
        Shape drawing = drawings.get(0)
                .withId(HOSTILE)
                .withLabel(HOSTILE)
                .withTeaching(drawings.get(0)
                        .teaching()
                        .withMeasures(List.of(new Measure(HOSTILE, overall.kind(), overall.at(), null, null))));
        Gallery gallery = new Gallery(
                drawings.stream()
                        .map(one -> untaught.teach(one.equals(drawings.get(0)) ? drawing : one))
                        .toList(),
                null);
        Pipeline pipeline = untaught.with(gallery);
        LivePage page = new LivePage();
        page.gallery(7, gallery);
        SimulatedCamera camera = new SimulatedCamera(1);
        for (Shape part : List.of(Flaws.damage(drawing, new SplittableRandom(1)), drawing)) {
            Shape query = camera.shoot(part);
            page.record(query, pipeline.decide(query), drawing, 1500);
        }
        try (Browser browser = new Browser();
                HttpServer server = serve(page, 0)) {
            browser.driver.get(server.url());

            browser.awaitTexts("#focus-verdict, #focus-label, #labels .line", "Matched", HOSTILE, HOSTILE);
            browser.awaitTexts("#rejects b, #rejects .line", "Out of tolerance", HOSTILE);
            browser.eventually(
                    "#focus-measures .line",
                    cells -> assertThat(cells)
                            .satisfiesExactly(
                                    name -> assertThat(name).isEqualTo(HOSTILE),
                                    value -> assertThat(value).matches("\\d+[.,]\\d{3}")));
            browser.awaitTexts("#revision, #pages", "revision 7 · 30 entries", "1 / 3");
            assertThat(browser.texts("img[src='x'], [onerror]")).isEmpty();
            assertThat(browser.find("#focus-picture").getDomProperty("naturalWidth"))
                    .isEqualTo("400");

            browser.find("#rejects button").click();
            browser.awaitTexts("#focus-title, #focus-verdict", "Held part", "Out of tolerance");
            browser.find("#resume").click();
            browser.awaitTexts("#focus-title, #focus-verdict", "Latest part", "Matched");

            browser.find("#next").click();
            browser.awaitTexts("#pages", "2 / 3");
            browser.find("#find").sendKeys("<B>&");
            browser.awaitTexts("#entries span", HOSTILE);
            assertThat(browser.driver.getTitle()).isNotEqualTo("run");
            assertThat(browser.console()).isEmpty();
        }
    }

    @Test
    void saysWhenItIsStaleAndRecoversByItself() {
        try (Browser browser = new Browser()) {
            int port;
            try (HttpServer first = serve(refusing("before"), 0)) {
                port = URI.create(first.url()).getPort();
                browser.driver.get(first.url());
                browser.awaitTexts("#rejects .reason", "before");

                readiness.set(503);
                browser.awaitTexts("#status, #note", "Not sorting", "why not");
                readiness.set(200);
            }
            browser.awaitTexts("#status", "No connection");
            assertThat(browser.find("main").getCssValue("filter")).isEqualTo("grayscale(1)");

            try (HttpServer second = serve(refusing("after"), port)) {
                browser.awaitTexts("#rejects .reason", "after");
                browser.awaitTexts("#status, #total", "Live", "1");
                assertThat(browser.driver.getCurrentUrl()).startsWith(second.url());
            }
        }
    }

    private static LivePage refusing(String reason) {
        LivePage page = new LivePage();
        page.record(
                Shape.of("q", null, Ring.of(0, Double.NaN)),
                Answer.refusal("q", Verdict.INVALID, Cause.UNUSABLE, reason),
                null,
                1);
        return page;
    }

    private HttpServer serve(LivePage page, int port) {
        return new HttpServer("the page", "127.0.0.1", port, config -> {
            page.mount(config.routes);
            config.routes.get("/ready", http -> http.status(readiness.get()).result("why not"));
        });
    }
}
