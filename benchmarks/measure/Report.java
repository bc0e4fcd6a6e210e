package measure;

import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A benchmark's figures, by case. Each is printed as it comes; with {@code --json} that goes to standard error, and
 * standard output gets one object at the end.
 */
public final class Report {
    private final ObjectNode all = JsonMapper.shared().createObjectNode();
    private final List<String> cases;
    private final boolean json;
    private final PrintStream lines;
    private boolean valid = true;

    /** Exits with status 2 if an argument is neither {@code --json} nor one of the cases. */
    public Report(String[] args, List<String> knownCases) throws IOException {
        List<String> words = new ArrayList<>(List.of(args));
        json = words.remove("--json");
        if (!knownCases.containsAll(words)) {
            System.err.println("The arguments are --json and any of " + knownCases);
            System.exit(2);
        }
        // Threads that a benchmark has started would keep it, and so its servers, alive after a failure.
        Thread.currentThread().setUncaughtExceptionHandler((thread, failure) -> {
            failure.printStackTrace();
            System.exit(1);
        });
        cases = words.isEmpty() ? knownCases : words;
        lines = json ? System.err : System.out;
        describe("processor", processor());
        describe("system", System.getProperty("os.name") + " " + System.getProperty("os.version"));
        describe("java", Runtime.version().toString());
    }

    /** Those that were asked for, or else all. */
    public List<String> cases() {
        return cases;
    }

    /** Notes something that the figures depend on. */
    public void describe(String name, String value) {
        all.withObjectProperty("machine").put(name, value);
        lines.println(name + ": " + value);
    }

    /** The median goes under the figure's name, and its least and most under {@code spread}. */
    public void add(String inCase, String name, Spread figure) {
        all.withObjectProperty(inCase)
                .put(name, Spread.rounded(figure.median()).doubleValue())
                .withObjectProperty("spread")
                .putArray(name)
                .add(Spread.rounded(figure.least()).doubleValue())
                .add(Spread.rounded(figure.most()).doubleValue());
        lines.println(inCase + " " + name + ": " + figure);
    }

    public void add(String inCase, String name, long count) {
        all.withObjectProperty(inCase).put(name, count);
        lines.println(inCase + " " + name + ": " + count);
    }

    public void add(String inCase, String name, double figure) {
        all.withObjectProperty(inCase).put(name, figure);
        lines.println(inCase + " " + name + ": " + figure);
    }

    /** One figure as it changed over time. */
    public <T> void addSeries(String inCase, String name, List<T> moments, ToDoubleFunction<T> figure) {
        ArrayNode series = all.withObjectProperty(inCase).putArray(name);
        moments.forEach(moment ->
                series.add(Spread.rounded(figure.applyAsDouble(moment)).doubleValue()));
        lines.println(inCase + " " + name + ": " + series);
    }

    /** Records whether something that the figures rest on was so. If not, the benchmark fails once it has finished. */
    public void check(String inCase, String name, boolean held) {
        all.withObjectProperty(inCase).put(name, held);
        lines.println(inCase + " " + name + ": " + held);
        valid &= held;
    }

    /** Ends the process, with status 1 if a check failed. */
    public void finish() {
        if (json) {
            System.out.println(all);
        }
        if (!valid) {
            System.err.println("A check failed, so these figures do not stand. Is anything else running?");
        }
        System.exit(valid ? 0 : 1);
    }

    private static String processor() throws IOException {
        return Files.readAllLines(Path.of("/proc/cpuinfo")).stream()
                .filter(line -> line.startsWith("model name"))
                .map(line -> line.substring(line.indexOf(':') + 2))
                .findFirst()
                .orElse(System.getProperty("os.arch"));
    }
}
