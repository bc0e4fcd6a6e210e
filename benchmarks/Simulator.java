import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import measure.Report;
import measure.Server;
import measure.SimulateHere;
import measure.Spread;
import measure.Stopwatch;
import tools.jackson.databind.JsonNode;

/** Virtual seconds for each real one, on one core. Arguments: [paper|tenfold]... [--json] */
public final class Simulator {
    private static final int PLAYERS = 240;
    private static final int PAPER_SECONDS = 600;
    private static final int WARM_UP_SECONDS = 300;
    private static final int TENFOLD_SECONDS = 40;

    private record Run(double seconds, long owedCopies) {}

    private record Turn(Run paper, Run tenfold) {}

    private Simulator() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        Report report = new Report(args, List.of("paper", "tenfold"));
        Server.leaveTheirCore();
        play(PLAYERS, WARM_UP_SECONDS);
        if (report.cases().contains("paper")) {
            List<Run> runs = Stream.generate(() -> play(PLAYERS, PAPER_SECONDS))
                    .limit(Spread.RUNS)
                    .toList();
            report.add("paper", "timesRealTime", Spread.of(runs, run -> PAPER_SECONDS / run.seconds));
            report.add("paper", "microsForEachCopy", Spread.of(runs, run -> 1e6 * run.seconds / run.owedCopies));
        }
        if (report.cases().contains("tenfold")) {
            List<Turn> turns = Stream.generate(
                            () -> new Turn(play(PLAYERS, TENFOLD_SECONDS), play(10 * PLAYERS, TENFOLD_SECONDS)))
                    .limit(Spread.RUNS)
                    .toList();
            report.add("tenfold", "costRatio", Spread.of(turns, turn -> turn.tenfold.seconds / turn.paper.seconds));
            report.add(
                    "tenfold",
                    "copiesRatio",
                    Spread.of(turns, turn -> (double) turn.tenfold.owedCopies / turn.paper.owedCopies));
        }
        report.finish();
    }

    private static Run play(int players, int seconds) {
        Stopwatch watch = new Stopwatch();
        JsonNode figures = SimulateHere.run(
                List.of("paper", "--players", String.valueOf(players), "--duration", String.valueOf(seconds)));
        return new Run(watch.seconds(), figures.required("owedCopies").asLong());
    }
}
