package io.kith.tracker;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Playwright;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The machine's own Chromium, headless. No browser is ever downloaded. */
record Chromium(Playwright driver, Browser browser) implements AutoCloseable {
    static final String MISSING = "There is no chromium on PATH, and KITH_CHROMIUM names no browser";

    static Optional<Path> find() {
        return Optional.ofNullable(System.getenv("KITH_CHROMIUM"))
                .map(Path::of)
                .or(() -> Stream.of(System.getenv("PATH").split(File.pathSeparator))
                        .map(folder -> Path.of(folder, "chromium"))
                        .filter(Files::isExecutable)
                        .findFirst());
    }

    static boolean installed() {
        return find().isPresent();
    }

    static Chromium start() {
        Playwright driver = Playwright.create(
                new Playwright.CreateOptions().setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")));
        BrowserType.LaunchOptions options = new BrowserType.LaunchOptions()
                .setExecutablePath(find().orElseThrow())
                // The browser would otherwise look up its maker's hosts.
                .setArgs(List.of("--disable-gpu", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"));
        return new Chromium(driver, driver.chromium().launch(options));
    }

    @Override
    public void close() {
        driver.close();
    }
}
