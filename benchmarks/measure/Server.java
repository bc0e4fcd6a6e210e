package measure;

import static io.kith.protocol.time.Nanos.millis;

import io.kith.service.Service;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Scanner;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import tools.jackson.databind.json.JsonMapper;

/** A program under test, which ends when the benchmark does. Linux only. */
public final class Server {
    private static final String LOAD_CORE = "1";

    private final Process process;
    private final Path log;

    /** Where a server may run. */
    public enum Cores {
        /** The first core, which the load leaves to it. */
        OWN("0"),
        BOTH("0,1");

        private final String list;

        Cores(String list) {
            this.list = list;
        }

        public ProcessBuilder pin(List<String> command) {
            return new ProcessBuilder(Stream.concat(Stream.of("taskset", "--cpu-list", list), command.stream())
                    .toList());
        }
    }

    private Server(Process process, Path log) {
        this.process = process;
        this.log = log;
    }

    /** Its output goes to {@code name.log} in {@link #folder}. */
    public static Server start(String name, Cores cores, List<String> command, Map<String, String> environment)
            throws IOException {

        Path log = folder().resolve(name + ".log");
        ProcessBuilder builder = cores.pin(command).redirectErrorStream(true).redirectOutput(log.toFile());
        builder.environment().putAll(environment);
        Process process = builder.start();
        Runtime.getRuntime().addShutdownHook(new Thread(process::destroyForcibly));
        return new Server(process, log);
    }

    /** Starts a service with the JVM options of its container, and then {@code options}. */
    public static Server startService(Service service, Cores cores, Map<String, Object> settings, String... options)
            throws IOException {
        List<String> all = new ArrayList<>(List.of("@docker/common.options"));
        Path own = Path.of("docker", service.name() + ".options");
        if (Files.exists(own)) {
            all.add("@" + own);
        }
        all.addAll(List.of(options));
        return start(
                service.name(),
                cores,
                java(service.application(), all),
                Map.of("SPRING_APPLICATION_JSON", JsonMapper.shared().writeValueAsString(settings)));
    }

    /** The command that runs a class in another JVM like this one, with any options in {@code KITH_JAVA_OPTS} too. */
    public static List<String> java(Class<?> main, List<String> options) {
        List<String> command = new ArrayList<>(List.of(jdkProgram("java")));
        command.addAll(options);
        new Scanner(System.getenv().getOrDefault("KITH_JAVA_OPTS", "")).forEachRemaining(command::add);
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
        return command;
    }

    /** Keeps this process, which makes the load, off the servers' core. */
    public static void leaveTheirCore() throws IOException, InterruptedException {
        String self = String.valueOf(ProcessHandle.current().pid());
        Process taskset = new ProcessBuilder("taskset", "--all-tasks", "--cpu-list", "--pid", LOAD_CORE, self).start();
        if (taskset.waitFor() != 0) {
            throw new IllegalStateException("This benchmark needs two cores");
        }
    }

    /** For the servers' own files. */
    public static Path folder() throws IOException {
        return Files.createDirectories(Path.of("target", "benchmarks").toAbsolutePath());
    }

    public Usage usage() {
        requireAlive();
        return Usage.of(process.toHandle());
    }

    public double cpuSeconds() {
        return usage().cpuSeconds();
    }

    /** Asks twenty times a second. */
    public void await(BooleanSupplier ready) {
        while (!ready.getAsBoolean()) {
            requireAlive();
            LockSupport.parkNanos(millis(50));
        }
    }

    public void requireAlive() {
        if (!process.isAlive()) {
            throw new IllegalStateException("A server has exited: see " + log);
        }
    }

    /** Sends SIGTERM, and waits. */
    public void stop() {
        process.destroy();
        process.onExit().join();
    }

    static String jdkProgram(String name) {
        return Path.of(System.getProperty("java.home"), "bin", name).toString();
    }
}
