package io.rouse.itests.distribution;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.sun.security.auth.module.UnixSystem;
import io.rouse.itests.support.Build;
import io.rouse.itests.support.Unchecked;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.openqa.selenium.By;
import org.openqa.selenium.Dimension;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;

/** Headless Chromium. Each action waits until the page allows it. */
final class Browser implements AutoCloseable {
    private final ChromeDriver driver;

    Browser() {
        ChromeOptions options = new ChromeOptions()
                .addArguments("--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync")
                .addArguments(
                        "--disable-background-networking", "--disable-component-update", "--disable-dev-shm-usage")
                .addArguments("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1");
        if (new UnixSystem().getUid() == 0) {
            options.addArguments("--no-sandbox");
        }
        // With a driver named, Selenium downloads none.
        driver = new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(Build.tool("chromedriver").toFile())
                        .build(),
                options);
        resize(1360, 1000);
    }

    void open(String url) {
        driver.get(url);
    }

    void resize(int width, int height) {
        driver.manage().window().setSize(new Dimension(width, height));
    }

    void type(String selector, CharSequence... keys) {
        eventually(() -> driver.findElement(By.cssSelector(selector)).sendKeys(keys));
    }

    /** Clicks the last button or link with this text, so a dialog's comes before the page's. */
    void click(String text) {
        eventually(() -> {
            WebElement last =
                    driver.findElement(By.xpath("(//button[.='" + text + "'] | //a[.='" + text + "'])[last()]"));
            last.click();
        });
    }

    void sees(String selector, String... texts) {
        eventually(() -> assertThat(driver.findElement(By.cssSelector(selector)).getText())
                .contains(texts));
    }

    Object evaluate(String expression) {
        return driver.executeScript("return " + expression);
    }

    /** Script errors, failed requests and breaches of the content security policy, since the last call. */
    List<String> complaints() {
        return driver.manage().logs().get(LogType.BROWSER).getAll().stream()
                .map(LogEntry::getMessage)
                .toList();
    }

    void photograph(String name) {
        Path folder = Build.root().resolve("itests/distribution/target/screenshots");
        Unchecked.run(() -> Files.write(
                Files.createDirectories(folder).resolve(name + ".png"), driver.getScreenshotAs(OutputType.BYTES)));
    }

    @Override
    public void close() {
        driver.quit();
    }

    private static void eventually(Runnable action) {
        await().atMost(15, SECONDS)
                .pollDelay(Duration.ZERO)
                .pollInSameThread()
                .ignoreExceptions()
                .untilAsserted(action::run);
    }
}
