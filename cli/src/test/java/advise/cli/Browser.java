package advise.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;

/** A headless Chromium with one page. Naming both programs keeps Selenium from fetching any. */
final class Browser implements AutoCloseable {
    private final ChromeDriver driver;

    Browser() {
        Tools.require("chromium", "chromedriver");
        ChromeOptions options = new ChromeOptions()
                .setBinary(Tools.find("chromium").orElseThrow().toFile())
                .addArguments(
                        "--headless",
                        "--window-size=1440,1000",
                        "--disable-gpu",
                        "--disable-quic",
                        "--no-first-run",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-sync",
                        "--host-resolver-rules=MAP * ~NOTFOUND");
        if (System.getProperty("user.name").equals("root")) {
            options.addArguments("--no-sandbox");
        }
        options.setCapability("goog:loggingPrefs", Map.of("browser", "ALL", "performance", "ALL"));
        driver = new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(
                                Tools.find("chromedriver").orElseThrow().toFile())
                        .build(),
                options);
        // Only so that a test fails and does not hang. The page follows a click a moment later.
        driver.manage().timeouts().implicitlyWait(Duration.ofSeconds(20));
    }

    void open(Path page, String fragment) {
        driver.get("about:blank");
        driver.manage().logs().get("performance");
        driver.get(page.toUri() + fragment);
    }

    /** Waits until there is such an element. */
    WebElement find(String selector) {
        return driver.findElement(By.cssSelector(selector));
    }

    List<String> texts(String selector) {
        Object texts = driver.executeScript(
                "return [...document.querySelectorAll(arguments[0])].map(element => element.textContent)", selector);
        return ((List<?>) texts).stream().map(String.class::cast).toList();
    }

    Actions user() {
        return new Actions(driver);
    }

    String address() {
        return driver.getCurrentUrl();
    }

    void back() {
        driver.navigate().back();
    }

    /** Since the page was opened, the console has stayed empty and nothing else has been requested. */
    void assertQuiet() throws IOException {
        assertThat(driver.manage().logs().get("browser")).isEmpty();
        int pages = 0;
        for (LogEntry entry : driver.manage().logs().get("performance")) {
            JsonNode event = new ObjectMapper().readTree(entry.getMessage()).path("message");
            String url = event.at("/params/request/url").asText();
            if (event.path("method").asText().equals("Network.requestWillBeSent") && !url.equals("data:,")) {
                assertThat(url).matches("file:.*\\.html");
                pages++;
            }
        }
        assertThat(pages).as("requests").isOne();
    }

    @Override
    public void close() {
        driver.quit();
    }
}
