package measure;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** What a process uses, as Linux counts it. */
public record Usage(ProcessHandle process, boolean withChildren) {
    /** The load's. */
    public static final Usage OWN = of(ProcessHandle.current());

    private static final double TICKS_PER_SECOND = 100;

    static Usage of(ProcessHandle process) {
        return new Usage(process, false);
    }

    /** The server of a data folder, with all of its processes. */
    static Usage ofPostgres(Path folder) {
        long pid = Long.parseLong(
                lines(folder.resolve("postgres/postmaster.pid")).findFirst().orElseThrow());
        return new Usage(ProcessHandle.of(pid).orElseThrow(), true);
    }

    /** By all its threads, in the kernel too, to the nearest 10 ms. */
    public double cpuSeconds() {
        // After the name come the state, ten counts, its own two times, and the two of children that have ended.
        return read("stat")
                        .flatMap(line -> Stream.of(line.substring(line.lastIndexOf(')') + 2)
                                        .split(" "))
                                .skip(11)
                                .limit(withChildren ? 4 : 2))
                        .mapToLong(Long::parseLong)
                        .sum()
                / TICKS_PER_SECOND;
    }

    /** In memory now. A page that several processes share is divided among them. */
    public double residentMiB() {
        return mebibytes("smaps_rollup", "Pss:");
    }

    /** The most that it has had in memory. */
    public double peakMiB() {
        return mebibytes("status", "VmHWM:");
    }

    /** For a JVM. Finding out collects all its garbage. */
    public double liveHeapMiB() throws IOException {
        Process histogram = new ProcessBuilder(
                        Server.jdkProgram("jcmd"), String.valueOf(process.pid()), "GC.class_histogram")
                .start();
        String total = histogram
                .inputReader()
                .lines()
                .filter(line -> line.startsWith("Total"))
                .findFirst()
                .orElseThrow();
        return Long.parseLong(total.substring(total.lastIndexOf(' ') + 1)) / (double) (1 << 20);
    }

    private double mebibytes(String file, String label) {
        return read(file)
                        .filter(line -> line.startsWith(label))
                        .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
                        .sum()
                / 1024.0;
    }

    private Stream<String> read(String file) {
        return Stream.concat(Stream.of(process), withChildren ? process.descendants() : Stream.empty())
                .flatMap(each -> lines(Path.of("/proc", String.valueOf(each.pid()), file)));
    }

    /** None for a process that has just ended. */
    private static Stream<String> lines(Path file) {
        try {
            return Files.readAllLines(file).stream();
        } catch (IOException ended) {
            return Stream.empty();
        }
    }
}
