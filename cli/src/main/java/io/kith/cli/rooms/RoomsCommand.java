package io.kith.cli.rooms;

import io.kith.cli.runs.FiguresOutput;
import io.kith.cli.simulate.Allowed;
import io.kith.simulator.rooms.Findings;
import io.kith.simulator.rooms.Trials;
import java.io.PrintWriter;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;
import tools.jackson.databind.node.ObjectNode;

/** Exits with 1 if any room went wrong. */
@Command(
        name = "rooms",
        description =
                "Plays rooms of 2 to 64 through loss, crashes, splits, cheats and lies, and counts what went wrong.",
        footer = {"  kith simulate rooms --seeds 1000 --json", "  kith simulate rooms --seed 17 --seeds 1"})
public final class RoomsCommand implements Callable<Integer> {
    private static final int MOST_SEEDS = 1_000_000;

    @Option(
            names = "--seeds",
            paramLabel = "N",
            description = "How many rooms to play, one for each seed. Default: 100.")
    private int seeds = 100;

    @Option(names = "--seed", paramLabel = "N", description = "The first seed. Default: 1.")
    private int firstSeed = 1;

    @Option(names = "--json", description = "Print one JSON object.")
    private boolean json;

    @Spec
    private CommandSpec spec = CommandSpec.create();

    @Override
    public Integer call() {
        Allowed.within("--seeds", seeds, 1, MOST_SEEDS);
        PrintWriter out = spec.commandLine().getOut();
        PrintWriter err = spec.commandLine().getErr();
        Findings findings = Trials.play(firstSeed, seeds, played -> {
            if (played * 10L / seeds > (played - 1) * 10L / seeds) {
                FiguresOutput.line(err, "%d of %d rooms", played, seeds);
                err.flush();
            }
        });
        for (Findings.Fault fault : findings.faults()) {
            FiguresOutput.line(
                    err, "%s. To repeat it: ./kith simulate rooms --seed %d --seeds 1", fault.what(), fault.seed());
        }
        if (json) {
            FiguresOutput.print(json(findings), out);
        } else {
            print(findings, out);
        }
        return findings.faults().isEmpty() ? ExitCode.OK : ExitCode.SOFTWARE;
    }

    private ObjectNode json(Findings findings) {
        ObjectNode root =
                FiguresOutput.JSON.createObjectNode().put("seeds", seeds).put("firstSeed", firstSeed);
        root.putObject("roomSize").put("min", findings.smallestRoom()).put("max", findings.largestRoom());
        for (Findings.Count count : Findings.Count.values()) {
            root.put(
                    Pattern.compile(" (.)")
                            .matcher(words(count))
                            .replaceAll(initial -> initial.group(1).toUpperCase(Locale.ROOT)),
                    findings.count(count));
        }
        root.putObject("hostCrashRecoveryMs")
                .put("p50", findings.recoveryMillis(50))
                .put("p95", findings.recoveryMillis(95))
                .put("p99", findings.recoveryMillis(99))
                .put("max", findings.recoveryMillis(100));
        findings.faults().stream().map(Findings.Fault::seed).distinct().forEach(root.putArray("failingSeeds")::add);
        return root;
    }

    private void print(Findings findings, PrintWriter out) {
        FiguresOutput.line(
                out, "%d rooms of %d to %d players%n", seeds, findings.smallestRoom(), findings.largestRoom());
        for (Findings.Count count : Findings.Count.values()) {
            FiguresOutput.line(out, "  %-24s %,12d", words(count), findings.count(count));
        }
        FiguresOutput.line(
                out,
                "%nAfter a host's crash, all had a new one in %.0f ms at the median, %.0f ms at p95 and %.0f ms at worst.",
                findings.recoveryMillis(50),
                findings.recoveryMillis(95),
                findings.recoveryMillis(100));
    }

    private static String words(Findings.Count count) {
        return count.name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
}
