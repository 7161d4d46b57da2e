package dev.shapeline.line.web.page;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.shapeline.testing.Installed;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.firefox.FirefoxDriver;
import org.openqa.selenium.firefox.FirefoxOptions;
import org.openqa.selenium.firefox.GeckoDriverService;
import org.openqa.selenium.interactions.PointerInput;
import org.openqa.selenium.interactions.Sequence;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;
import org.openqa.selenium.remote.RemoteWebDriver;

/** A headless browser that asks nothing of the network. It and its driver are named in the environment or found on PATH, and never downloaded. */
final class Browser implements AutoCloseable {
    private static final Map<String, Object> QUIET_FIREFOX = Map.ofEntries(
            Map.entry("network.dns.disabled", true),
            Map.entry("network.trr.mode", 5),
            Map.entry("network.captive-portal-service.enabled", false),
            Map.entry("network.connectivity-service.enabled", false),
            Map.entry("app.normandy.enabled", false),
            Map.entry("browser.region.network.url", ""),
            Map.entry("browser.safebrowsing.update.enabled", false),
            Map.entry("datareporting.healthreport.uploadEnabled", false),
            Map.entry("datareporting.policy.dataSubmissionEnabled", false),
            Map.entry("dom.push.connection.enabled", false),
            Map.entry("extensions.update.enabled", false),
            Map.entry("media.gmp-manager.updateEnabled", false));

    final RemoteWebDriver driver;

    private Browser(RemoteWebDriver driver) {
        this.driver = driver;
    }

    static Browser chromium() {
        ChromeOptions options = new ChromeOptions()
                .setBinary(program("SHAPELINE_CHROMIUM", "chromium"))
                .addArguments(
                        "--headless",
                        "--window-size=1440,900",
                        "--disable-gpu",
                        "--disable-quic",
                        "--no-first-run",
                        "--lang=en-US",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-sync",
                        "--disable-dev-shm-usage");
        if ("root".equals(System.getProperty("user.name"))) {
            options.addArguments("--no-sandbox");
        }
        options.setCapability(ChromeOptions.LOGGING_PREFS, Map.of(LogType.BROWSER, "ALL"));
        return new Browser(new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(program("SHAPELINE_CHROMEDRIVER", "chromedriver"))
                        .build(),
                options));
    }

    static Browser firefox() {
        FirefoxOptions options = new FirefoxOptions()
                .setBinary(program("SHAPELINE_FIREFOX", "firefox-esr").toPath())
                .addArguments("-headless", "--width=1440", "--height=900");
        QUIET_FIREFOX.forEach(options::addPreference);
        return new Browser(new FirefoxDriver(
                new GeckoDriverService.Builder()
                        .usingDriverExecutable(program("SHAPELINE_GECKODRIVER", "geckodriver"))
                        .build(),
                options));
    }

    private static File program(String setting, String name) {
        return new File(Optional.ofNullable(System.getenv(setting)).orElseGet(() -> Installed.program(name)));
    }

    /** Loads a page afresh in Chromium, on a screen of that width. Under 500 px it is a phone's. */
    void open(String url, int width) {
        boolean phone = width < 500;
        driver.get("about:blank");
        emulate(
                "setDeviceMetricsOverride",
                Map.of("width", width, "height", phone ? 844 : 900, "deviceScaleFactor", 1, "mobile", phone));
        emulate("setTouchEmulationEnabled", Map.of("enabled", phone));
        console();
        driver.get(url);
    }

    void emulate(String command, Map<String, Object> parameters) {
        ((ChromeDriver) driver).executeCdpCommand("Emulation." + command, parameters);
    }

    WebElement find(String selector) {
        return driver.findElement(By.cssSelector(selector));
    }

    /** Waits for the element, and brings it out from under the header first. */
    WebElement reach(String selector) {
        awaitTrue("document.querySelector(arguments[0])?.checkVisibility() ?? false", selector);
        driver.executeScript("document.querySelector(arguments[0]).scrollIntoView({block: 'center'})", selector);
        return find(selector);
    }

    void click(String selector) {
        reach(selector).click();
    }

    /** With a finger. */
    void tap(String selector) {
        PointerInput finger = new PointerInput(PointerInput.Kind.TOUCH, "finger");
        driver.perform(List.of(new Sequence(finger, 0)
                .addAction(
                        finger.createPointerMove(Duration.ZERO, PointerInput.Origin.fromElement(reach(selector)), 0, 0))
                .addAction(finger.createPointerDown(0))
                .addAction(finger.createPointerUp(0))));
    }

    /** At a place in the window, with a finger or the mouse. */
    void point(boolean byFinger, double x, double y) {
        PointerInput hand = byFinger
                ? new PointerInput(PointerInput.Kind.TOUCH, "finger")
                : new PointerInput(PointerInput.Kind.MOUSE, "mouse");
        driver.perform(List.of(new Sequence(hand, 0)
                .addAction(hand.createPointerMove(
                        Duration.ZERO, PointerInput.Origin.viewport(), (int) Math.round(x), (int) Math.round(y)))
                .addAction(hand.createPointerDown(0))
                .addAction(hand.createPointerUp(0))));
    }

    /** The list that an expression gives, as texts. */
    List<String> list(String expression, Object... arguments) {
        return ((List<?>) Objects.requireNonNull(driver.executeScript("return " + expression, arguments)))
                .stream().map(String::valueOf).toList();
    }

    /** The text of every element that the selector finds, read in one step. */
    List<String> texts(String selector) {
        return list("[...document.querySelectorAll(arguments[0])].map(node => node.textContent)", selector);
    }

    /** The same of those that are displayed. */
    List<String> shown(String selector) {
        return list(
                "[...document.querySelectorAll(arguments[0])].filter(node => node.checkVisibility()).map(node => node.textContent)",
                selector);
    }

    void awaitTexts(String selector, String... expected) {
        eventually(selector, texts -> assertThat(texts).containsExactly(expected));
    }

    /** Waits until one of the elements has these words in it. */
    void awaitWords(String selector, String words) {
        eventually(
                selector,
                texts -> assertThat(texts).anySatisfy(text -> assertThat(text).contains(words)));
    }

    void eventually(String selector, Consumer<List<String>> check) {
        await(selector).atMost(Duration.ofSeconds(60)).untilAsserted(() -> check.accept(texts(selector)));
    }

    void awaitTrue(String expression, Object... arguments) {
        await(expression + List.of(arguments))
                .atMost(Duration.ofSeconds(60))
                .until(() -> Boolean.TRUE.equals(driver.executeScript("return " + expression, arguments)));
    }

    /** What is too small, too faint or too wide in the view that is open. */
    List<String> illegible() {
        try (InputStream script = Objects.requireNonNull(Browser.class.getResourceAsStream("illegible.js"))) {
            return list("(() => {" + new String(script.readAllBytes(), UTF_8) + "\nreturn illegible();})()");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** What Chromium's console has said since the last call, which includes every breach of the content policy. */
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
