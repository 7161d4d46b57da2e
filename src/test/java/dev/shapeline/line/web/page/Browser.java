package dev.shapeline.line.web.page;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;

/** Headless Chromium. It and its driver are named in the environment or found on PATH, and never downloaded. */
final class Browser implements AutoCloseable {
    final ChromeDriver driver;

    /** Skips the test when either is missing, or fails it in CI. */
    Browser() {
        Optional<File> chromium = program("SHAPELINE_CHROMIUM", "chromium", "chromium-browser", "google-chrome");
        Optional<File> chromedriver = program("SHAPELINE_CHROMEDRIVER", "chromedriver");
        boolean present = chromium.isPresent() && chromedriver.isPresent();
        String missing = "needs chromium and chromedriver on PATH, or SHAPELINE_CHROMIUM and SHAPELINE_CHROMEDRIVER";
        assertThat(present || !"true".equals(System.getenv("SHAPELINE_CI")))
                .as(missing)
                .isTrue();
        assumeTrue(present, missing);
        ChromeOptions options = new ChromeOptions()
                .setBinary(chromium.orElseThrow())
                .addArguments(
                        "--headless",
                        "--window-size=1440,900",
                        "--disable-gpu",
                        "--disable-quic",
                        "--no-first-run",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-sync",
                        "--disable-dev-shm-usage");
        if ("root".equals(System.getProperty("user.name"))) {
            options.addArguments("--no-sandbox");
        }
        options.setCapability(ChromeOptions.LOGGING_PREFS, Map.of(LogType.BROWSER, "ALL"));
        driver = new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(chromedriver.orElseThrow())
                        .build(),
                options);
    }

    private static Optional<File> program(String setting, String... names) {
        return Optional.ofNullable(System.getenv(setting))
                .map(File::new)
                .or(() -> Pattern.compile(File.pathSeparator)
                        .splitAsStream(Objects.requireNonNullElse(System.getenv("PATH"), ""))
                        .flatMap(folder -> Stream.of(names).map(name -> new File(folder, name)))
                        .filter(File::canExecute)
                        .findFirst());
    }

    WebElement find(String selector) {
        return driver.findElement(By.cssSelector(selector));
    }

    /** The text of every element that the selector finds, read in one step. */
    List<String> texts(String selector) {
        Object found = driver.executeScript(
                "return [...document.querySelectorAll(arguments[0])].map(node => node.textContent)", selector);
        return ((List<?>) Objects.requireNonNull(found))
                .stream().map(String::valueOf).toList();
    }

    void awaitTexts(String selector, String... expected) {
        eventually(selector, texts -> assertThat(texts).containsExactly(expected));
    }

    void eventually(String selector, Consumer<List<String>> check) {
        await(selector).atMost(Duration.ofSeconds(60)).untilAsserted(() -> check.accept(texts(selector)));
    }

    /** What the console has said since the last call, which includes every breach of the content policy. */
    List<String> console() {
        return driver.manage().logs().get(LogType.BROWSER).getAll().stream()
                .map(LogEntry::getMessage)
                .toList();
    }

    @Override
    public void close() {
        driver.quit();
    }
}
