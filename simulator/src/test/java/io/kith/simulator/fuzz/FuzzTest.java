package io.kith.simulator.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs Jazzer on all the targets at once, each in a process of its own. See docs/fuzzing.md. */
class FuzzTest {
    private static final int SECONDS = Integer.getInteger("kith.fuzz.seconds", 0);
    private static final Path OUTPUT = Path.of("target", "fuzz");
    private static final String INSTRUMENTED = "io.kith.protocol.**:io.kith.agent.**:io.kith.gateway.**";

    /** These guard calls that the targets never make, and hooking the JDK for them slows every start. */
    private static final String SLOW_HOOKS = Stream.of(
                    "ClojureLangHooks",
                    "RegexRoadblocks",
                    "UnsafeSanitizer",
                    "FilePathTraversal",
                    "ServerSideRequestForgery",
                    "OsCommandInjection",
                    "RegexInjection",
                    "ScriptEngineInjection")
            .map(name -> "com.code_intelligence.jazzer.sanitizers." + name)
            .collect(Collectors.joining(":"));

    private static final Pattern LIBRARIES =
            Pattern.compile("jazzer|assertj|protobuf-java|fastutil|netty-common|io.kith");

    @TempDir
    Path scratch;

    @Test
    void noInputBreaksAParserOrWhatLiesBehindIt() throws IOException, InterruptedException {
        List<Target> targets = Arrays.stream(Target.values())
                .filter(target ->
                        System.getProperty("kith.fuzz.targets", name(target)).contains(name(target)))
                .toList();
        assertThat(targets).as("targets that kith.fuzz.targets names").isNotEmpty();
        List<Process> runs = new ArrayList<>();
        try {
            for (Target target : targets) {
                runs.add(start(target));
            }
            for (Process run : runs) {
                run.waitFor();
            }
        } finally {
            runs.forEach(Process::destroy);
        }
        for (int i = 0; i < targets.size(); i++) {
            String log = Files.readString(log(targets.get(i)), StandardCharsets.ISO_8859_1);
            String end = log.substring(Math.max(0, log.length() - 6000));
            assertThat(runs.get(i).exitValue()).as("%s", end).isZero();
            assertThat(end).containsPattern("Done [1-9][0-9]* runs");
        }
    }

    private Process start(Target target) throws IOException {
        // A timed run goes on from the last one's corpus. The brief one must repeat, so it starts afresh.
        Path corpus = Files.createDirectories((SECONDS > 0 ? OUTPUT : scratch).resolve(name(target)));
        Files.createDirectories(OUTPUT);
        Map<String, ByteString> seeds = target.seeds();
        for (Map.Entry<String, ByteString> seed : seeds.entrySet()) {
            Files.write(corpus.resolve(seed.getKey()), seed.getValue().toByteArray());
        }
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx256m",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-XX:-OmitStackTraceInFastThrow",
                "-cp",
                classPath(),
                "com.code_intelligence.jazzer.Jazzer",
                "--target_class=" + Target.class.getName(),
                "--target_args=" + target,
                "--instrumentation_includes=" + INSTRUMENTED,
                "--instrumentation_excludes=io.kith.protocol.rpc.**",
                "--custom_hook_includes=io.kith.protocol.ticket.**",
                "--disabled_hooks=" + SLOW_HOOKS,
                // Tracing comparisons would cost a scene more executions than its hints are worth.
                "--trace=" + (target == Target.CREDENTIALS ? "cov:cmp" : "cov"),
                "--reproducer_path=" + scratch,
                "-artifact_prefix=" + OUTPUT.resolve(name(target) + "-"),
                "-max_len=" + (target == Target.CREDENTIALS ? 10_000 : 4096),
                "-timeout=120",
                corpus.toString()));
        command.addAll(
                SECONDS > 0
                        ? List.of("-max_total_time=" + SECONDS)
                        : List.of("-seed=1", "-runs=" + (target == Target.CREDENTIALS ? 3000 : seeds.size() + 30)));
        return new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(log(target).toFile())
                .start();
    }

    /** The project and the few libraries that its plain classes use. Jazzer scans every jar that it is given. */
    private static String classPath() {
        Path project = Path.of("").toAbsolutePath().getParent();
        return Pattern.compile(File.pathSeparator)
                .splitAsStream(System.getProperty("java.class.path"))
                .filter(entry -> !entry.endsWith(".jar")
                        || Path.of(entry).startsWith(project)
                        || LIBRARIES.matcher(entry).find())
                .collect(Collectors.joining(File.pathSeparator));
    }

    private static Path log(Target target) {
        return OUTPUT.resolve(name(target) + ".log");
    }

    private static String name(Target target) {
        return target.name().toLowerCase(Locale.ROOT);
    }
}
