package io.kith.cli.manual;

import static org.assertj.core.api.Assertions.assertThat;

import io.kith.agent.Peer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ManualTest {
    private static final Pattern PROGRAM = Pattern.compile("^public class (\\w+)", Pattern.MULTILINE);
    private static final Pattern LINK = Pattern.compile("\\]\\(([^)#:]*)(?:#([^)]*))?\\)");
    private static final String FRAGMENT = """
            import static java.nio.charset.StandardCharsets.UTF_8;
            import io.kith.agent.*;
            import java.net.*;
            import java.time.*;
            import java.util.*;
            class %s extends io.kith.cli.manual.Surroundings { void run() throws Exception {
            %s
            }}""";

    @TempDir
    Path scratch;

    @Test
    void theJavaOfEveryPageCompiles() throws IOException {
        List<Path> sources = new ArrayList<>();
        for (Path page : Manual.pages()) {
            for (String code : Manual.java(page)) {
                Matcher program = PROGRAM.matcher(code);
                boolean whole = program.find();
                String name = whole
                        ? program.group(1)
                        : page.getFileName().toString().replaceAll("\\W", "_") + sources.size();
                sources.add(Files.writeString(
                        scratch.resolve(name + ".java"), whole ? code : FRAGMENT.formatted(name, code)));
            }
        }

        assertCompiles(sources);
    }

    @Test
    void theExamplesCompile() throws IOException {
        assertCompiles(Manual.files("examples", ".java"));
    }

    @Test
    void thePageOnTheAgentNamesEveryCallOfAPeer() throws IOException {
        String page = Files.readString(Manual.ROOT.resolve("docs/agent.md"));

        for (Method call : Peer.class.getDeclaredMethods()) {
            assertThat(page).containsPattern("`" + call.getName() + "[`(]");
        }
    }

    @Test
    void everyLinkLeadsToAFileAndToAHeadingInIt() throws IOException {
        List<String> broken = new ArrayList<>();
        for (Path page : Manual.pages()) {
            for (MatchResult link :
                    LINK.matcher(Files.readString(page)).results().toList()) {
                Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
                if (!Files.exists(target)
                        || (link.group(2) != null && !anchors(target).contains(link.group(2)))) {
                    broken.add(page + " " + link.group());
                }
            }
        }

        assertThat(broken).isEmpty();
    }

    private static List<String> anchors(Path page) throws IOException {
        return Files.readAllLines(page).stream()
                .filter(line -> line.startsWith("#"))
                .map(line -> line.toLowerCase(Locale.ROOT)
                        .replaceAll("[^\\w -]", "")
                        .strip()
                        .replace(' ', '-'))
                .toList();
    }

    private void assertCompiles(List<Path> sources) {
        List<String> arguments = new ArrayList<>(List.of(
                "-proc:none",
                "-encoding",
                "UTF-8",
                "-d",
                scratch.toString(),
                "-cp",
                System.getProperty("java.class.path")));
        sources.forEach(source -> arguments.add(source.toString()));
        ByteArrayOutputStream complaints = new ByteArrayOutputStream();

        int status = ToolProvider.getSystemJavaCompiler()
                .run(null, complaints, complaints, arguments.toArray(String[]::new));

        assertThat(sources).isNotEmpty();
        assertThat(status).as(complaints.toString(StandardCharsets.UTF_8)).isZero();
    }
}
