package io.kith.cli.manual;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.kith.agent.Peer;
import java.io.File;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.slf4j.Logger;

/** The README and the pages under docs/. */
public final class Manual {
    static final Path ROOT = Path.of("..");

    private static final Pattern JAVA = Pattern.compile("```java\n(.*?)```", Pattern.DOTALL);

    private Manual() {}

    /** Runs the first program twice, as alice and bob. After {@code package}, it runs on the jar that is published. */
    public static void playTheFirstProgram(Path scratch, String alice, String bob) throws Exception {
        Path source = Files.writeString(
                scratch.resolve("Hello.java"),
                java(ROOT.resolve("docs/agent.md")).get(0));
        Path agent = home(Peer.class);
        String classpath = Files.isDirectory(agent)
                ? System.getProperty("java.class.path")
                : agent.resolveSibling("published").resolve(agent.getFileName())
                        + File.pathSeparator
                        + home(Logger.class);
        List<Process> players = new ArrayList<>();
        try {
            for (String ticket : List.of(alice, bob)) {
                Process player = new ProcessBuilder(
                                Path.of(System.getProperty("java.home"), "bin", "java")
                                        .toString(),
                                "-XX:TieredStopAtLevel=1",
                                "-XX:+UseSerialGC",
                                "-cp",
                                classpath,
                                source.toString())
                        .redirectError(ProcessBuilder.Redirect.INHERIT)
                        .start();
                players.add(player);
                try (Writer in = player.outputWriter(UTF_8)) {
                    in.write(ticket);
                }
            }
            assertThat(players.get(0).inputReader(UTF_8).lines().anyMatch(line -> line.startsWith("bob: hello")))
                    .isTrue();
            assertThat(players.get(1).inputReader(UTF_8).lines().anyMatch(line -> line.startsWith("alice: hello")))
                    .isTrue();
        } finally {
            players.forEach(Process::destroy);
        }
    }

    static List<Path> pages() throws IOException {
        return Stream.concat(Stream.of(ROOT.resolve("README.md")), files("docs", ".md").stream())
                .toList();
    }

    static List<Path> files(String folder, String ending) throws IOException {
        try (Stream<Path> all = Files.walk(ROOT.resolve(folder))) {
            return all.filter(file -> file.toString().endsWith(ending)).sorted().toList();
        }
    }

    static List<String> java(Path page) throws IOException {
        return JAVA.matcher(Files.readString(page))
                .results()
                .map(block -> block.group(1))
                .toList();
    }

    private static Path home(Class<?> type) throws Exception {
        return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI());
    }
}
