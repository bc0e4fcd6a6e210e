package measure;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Scanner;

/** A program under test, with the first core to itself. It ends when the benchmark does. Linux only. */
public final class Server {
    private static final String SERVER_CORE = "0";
    private static final String LOAD_CORE = "1";

    private final Process process;
    private final Path log;

    private Server(Process process, Path log) {
        this.process = process;
        this.log = log;
    }

    /** Its output goes to {@code name.log} in {@link #folder}. */
    public static Server start(String name, List<String> command, Map<String, String> environment) throws IOException {
        List<String> pinned = new ArrayList<>(List.of("taskset", "--cpu-list", SERVER_CORE));
        pinned.addAll(command);
        Path log = folder().resolve(name + ".log");
        ProcessBuilder builder =
                new ProcessBuilder(pinned).redirectErrorStream(true).redirectOutput(log.toFile());
        builder.environment().putAll(environment);
        Process process = builder.start();
        Runtime.getRuntime().addShutdownHook(new Thread(process::destroyForcibly));
        return new Server(process, log);
    }

    /** Starts a service with the JVM options of its container. */
    public static Server startService(
            String name, Class<?> application, Map<String, String> environment, String... settings) throws IOException {
        Path own = Path.of("docker", name + ".options");
        List<String> command = java(application, "-XX:MaxRAMPercentage=60", "-XX:+ExitOnOutOfMemoryError");
        if (Files.exists(own)) {
            command.add(1, "@" + own);
        }
        command.addAll(List.of(settings));
        return start(name, command, environment);
    }

    /** The command that runs a class in another JVM like this one, with any options in {@code KITH_JAVA_OPTS} too. */
    public static List<String> java(Class<?> main, String... options) {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(List.of(options));
        new Scanner(System.getenv().getOrDefault("KITH_JAVA_OPTS", "")).forEachRemaining(command::add);
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
        return command;
    }

    /** Keeps this process, which makes the load, off the servers' core. */
    public static void leaveTheirCore() throws IOException, InterruptedException {
        String self = String.valueOf(ProcessHandle.current().pid());
        Process taskset = new ProcessBuilder("taskset", "--all-tasks", "--cpu-list", "--pid", LOAD_CORE, self).start();
        if (taskset.waitFor() != 0) {
            throw new IllegalStateException("This benchmark needs cores " + SERVER_CORE + " and " + LOAD_CORE);
        }
    }

    /** For the servers' own files. */
    public static Path folder() throws IOException {
        return Files.createDirectories(Path.of("target", "benchmarks").toAbsolutePath());
    }

    /** What all its threads have used, in the kernel too, to the nearest 10 ms. */
    public double cpuSeconds() {
        requireAlive();
        return process.info().totalCpuDuration().orElseThrow().toNanos() / 1e9;
    }

    public void requireAlive() {
        if (!process.isAlive()) {
            throw new IllegalStateException("A server has exited: see " + log);
        }
    }
}
