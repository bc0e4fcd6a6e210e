package io.kith.cli.simulate;

import static io.kith.cli.runs.FiguresOutput.JSON;
import static io.kith.cli.runs.FiguresOutput.line;

import io.kith.cli.runs.FiguresOutput;
import io.kith.simulator.report.Earnings;
import io.kith.simulator.report.Fairness;
import io.kith.simulator.report.Run;
import io.kith.simulator.run.Manner;
import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** The figures that every run has, and after them what only a simulation can know. */
final class RunOutput {
    private RunOutput() {}

    static ObjectNode json(Run run) {
        ObjectNode json = JSON.createObjectNode()
                .put("policy", run.scenario().policy().label())
                .put("seed", run.scenario().seed());
        json.setAll(FiguresOutput.json(run.workload(), run.figures()));
        json.put("playersOverUplink", run.playersOverUplink());
        json.set("drops", JSON.valueToTree(run.outcome().drops()));
        json.set("reciprocity", JSON.valueToTree(Fairness.of(run)));
        if (run.scenario().conduct().droppers() > 0) {
            json.set("droppers", JSON.valueToTree(Earnings.of(run, Manner.DROPPER)));
            json.set("lenders", JSON.valueToTree(Earnings.of(run, Manner.LENDER)));
        }
        return json;
    }

    static void print(Run run, PrintWriter out) {
        line(
                out,
                "Policy %s, seed %d",
                run.scenario().policy().label(),
                run.scenario().seed());
        FiguresOutput.print(run.workload(), run.figures(), out);
        if (run.figures().owedCopies() == 0) {
            return;
        }
        List<String> drops = run.outcome().drops().entrySet().stream()
                .filter(drop -> drop.getValue() > 0)
                .map(drop -> String.format(Locale.ROOT, "%s %,d", drop.getKey(), drop.getValue()))
                .toList();
        line(out, "Over the uplink  %d players", run.playersOverUplink());
        line(out, "Dropped          %s", drops.isEmpty() ? "nothing" : String.join(", ", drops));
        if (run.scenario().conduct().droppers() > 0) {
            earned(out, "Droppers", Earnings.of(run, Manner.DROPPER));
            earned(out, "Lenders", Earnings.of(run, Manner.LENDER));
        }
        Fairness fairness = Fairness.of(run);
        if (!run.outcome().requests().isEmpty()) {
            heading(out, "Requests granted in full", "highest SCR", "lowest SCR");
            for (Fairness.UplinkClass uplinks : fairness.byUplink()) {
                Fairness.Granted granted = uplinks.grantedInFull();
                row(out, label(uplinks), granted.highestScrThird(), granted.lowestScrThird());
            }
        }
        if (fairness.lost() != null) {
            heading(out, "Lost of their own streams", "lenders", "free riders");
            fairness.byUplink().forEach(uplinks -> lost(out, label(uplinks), uplinks.lost()));
            lost(out, "All", fairness.lost());
        }
    }

    private static void earned(PrintWriter out, String label, Earnings earnings) {
        line(
                out,
                "%-16s %,d players granted %,d requests, and earned %,d bytes in the ledger",
                label,
                earnings.players(),
                earnings.grants(),
                earnings.earnedBytes());
    }

    private static void heading(PrintWriter out, String title, String first, String second) {
        line(out, "%n%-28s %12s %12s", title, first, second);
    }

    private static void lost(PrintWriter out, String label, Fairness.@Nullable Lost lost) {
        if (lost != null) {
            row(out, label, lost.lenders(), lost.freeRiders());
        }
    }

    private static void row(PrintWriter out, String label, @Nullable Double first, @Nullable Double second) {
        line(out, "  %-26s %12s %12s", label, percent(first), percent(second));
    }

    private static String percent(@Nullable Double share) {
        return share == null ? "-" : FiguresOutput.percent(share);
    }

    private static String label(Fairness.UplinkClass uplinks) {
        return (uplinks.fromKbps() == uplinks.toKbps() ? "" : uplinks.fromKbps() + " to ") + uplinks.toKbps()
                + " kbit/s";
    }
}
