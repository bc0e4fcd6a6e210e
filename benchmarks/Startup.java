import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import measure.Report;
import measure.Server;
import measure.Spread;
import measure.Stopwatch;
import measure.Up;

/** How long `kith up` and `kith --help` take, once built. Arguments: [up|help]... [--json] */
public final class Startup {
    private static final int HELP_RUNS = 9;

    private record Start(double seconds, double mebibytes) {}

    private Startup() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        Report report = new Report(args, List.of("up", "help"));
        if (report.cases().contains("up")) {
            up(report);
        }
        if (report.cases().contains("help")) {
            help(report);
        }
        report.finish();
    }

    /** A first start makes the database. Memory is that of the JVM and PostgreSQL together, once it is ready. */
    private static void up(Report report) throws IOException {
        start(new Up());
        List<Start> first = new ArrayList<>();
        List<Start> again = new ArrayList<>();
        for (int run = 0; run < Spread.RUNS; run++) {
            Up up = new Up();
            first.add(start(up));
            again.add(start(up));
        }
        report.add("up", "firstSeconds", Spread.of(first, Start::seconds));
        report.add("up", "againSeconds", Spread.of(again, Start::seconds));
        report.add("up", "residentMiB", Spread.of(first, Start::mebibytes));
    }

    private static Start start(Up up) throws IOException {
        Stopwatch watch = new Stopwatch();
        Server server = up.start(Server.Cores.BOTH);
        Start start = new Start(
                watch.seconds(), server.usage().residentMiB() + up.database().residentMiB());
        up.stop();
        return start;
    }

    private static void help(Report report) throws IOException, InterruptedException {
        List<Double> runs = new ArrayList<>();
        boolean helped = true;
        for (int run = 0; run <= HELP_RUNS; run++) {
            Stopwatch watch = new Stopwatch();
            helped &= new ProcessBuilder("./kith", "--help")
                            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                            .start()
                            .waitFor()
                    == 0;
            runs.add(watch.seconds());
        }
        report.add("help", "seconds", Spread.of(runs.subList(1, runs.size()), seconds -> seconds));
        report.check("help", "succeeded", helped);
    }
}
