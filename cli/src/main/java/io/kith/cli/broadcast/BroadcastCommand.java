package io.kith.cli.broadcast;

import static io.kith.cli.runs.FiguresOutput.line;
import static io.kith.cli.runs.FiguresOutput.percent;

import io.kith.cli.runs.FiguresOutput;
import io.kith.cli.simulate.PageFile;
import io.kith.simulator.broadcast.Spread;
import io.kith.simulator.broadcast.StudyPage;
import io.kith.simulator.broadcast.Trial;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;
import tools.jackson.databind.node.ObjectNode;

/** Standard output depends on the options alone. */
@Command(
        name = "broadcast",
        description = "Spread events to a whole world in virtual time, and print their reach and their cost.",
        footer = {
            "  kith simulate broadcast --players 500 --protocol flood",
            "  kith simulate broadcast --loss 0.05 --crash 0.1 --json",
            "  kith simulate broadcast --figures gossip.html"
        })
public final class BroadcastCommand implements Callable<Integer> {
    @Mixin
    private TrialOptions options = new TrialOptions();

    @Option(
            names = "--figures",
            paramLabel = "FILE.html",
            description = "Also play every protocol in worlds of five sizes, and write a page with the study's plots.")
    private @Nullable Path figures;

    @Option(names = "--json", description = "Print one JSON object, and nothing else, on standard output.")
    private boolean json;

    @Spec
    private CommandSpec spec = CommandSpec.create();

    @Override
    public Integer call() throws IOException {
        Trial trial = options.trial();
        List<Spread> compared = figures == null ? List.of() : compare(trial, new PageFile(figures, spec));
        Spread spread = trial.play();
        PrintWriter out = spec.commandLine().getOut();
        if (json) {
            ObjectNode tree = FiguresOutput.JSON.valueToTree(spread);
            if (!compared.isEmpty()) {
                tree.set("protocols", FiguresOutput.JSON.valueToTree(compared));
            }
            FiguresOutput.print(tree, out);
        } else {
            print(spread, out);
        }
        return ExitCode.OK;
    }

    private List<Spread> compare(Trial largest, PageFile file) throws IOException {
        List<Trial> trials = StudyPage.trials(largest, options::world);
        line(spec.commandLine().getErr(), "Playing %d runs for the page.", trials.size());
        StudyPage page = new StudyPage(trials.parallelStream()
                .map(trial -> new StudyPage.Result(trial, trial.play()))
                .toList());
        file.write(page.page(file.settings()));
        return page.largest();
    }

    private static void print(Spread spread, PrintWriter out) {
        line(
                out,
                "%,d events for %,d living players of %,d, by %s.%n",
                spread.events(),
                spread.livingPlayers(),
                spread.players(),
                spread.protocol());
        line(out, "Reached within 5 s   %.3f%%", 100 * spread.coverage());
        line(out, "Got every event      %s of the players", percent(spread.completeShare()));
        line(out, "Copies               %.2f for each player and event", spread.payloadCopiesPerPlayer());
        line(out, "Bytes                %,.0f for each player and event, control included", spread.bytesPerPlayer());
        line(out, "Hops                 %.2f on average", spread.meanHops());
        line(out, "Largest hub          %d links", spread.maxLinks());
        line(out, "Sent by servers      %s of the deliveries", percent(spread.gatewayShare()));
        Spread.Latency latency = spread.latencyMs();
        line(
                out,
                "Latency              p50 %.0f ms, p95 %.0f ms, p99 %.0f ms",
                latency.p50(),
                latency.p95(),
                latency.p99());
    }
}
