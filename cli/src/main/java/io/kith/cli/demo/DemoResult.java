package io.kith.cli.demo;

import static io.kith.cli.runs.FiguresOutput.bytes;
import static io.kith.cli.runs.FiguresOutput.line;
import static io.kith.cli.runs.FiguresOutput.percent;

import io.kith.cli.crowd.Backend.Lender;
import io.kith.cli.runs.FiguresOutput;
import io.kith.simulator.measures.Figures;
import io.kith.simulator.workload.Workload;
import java.io.PrintWriter;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import tools.jackson.databind.node.ObjectNode;

/**
 * The figures of a demo, and what only real agents and a real ledger can show.
 *
 * @param relayedBytes the game's bytes that reached a callback through another player
 * @param lenders from the ledger, the most first
 * @param peakUplinkShares by player, its busiest second as a share of its uplink
 */
public record DemoResult(
        Workload workload,
        Figures figures,
        long relayedBytes,
        List<Lender> lenders,
        Map<String, Double> peakUplinkShares,
        long skippedUpdates) {
    private static final int TOP_LENDERS = 5;

    public ObjectNode json() {
        return FiguresOutput.json(workload, figures)
                .put("relayedBytes", relayedBytes)
                .put("ledgerBytes", ledgerBytes())
                .put("agentsOverUplink", agentsOverUplink())
                .put("peakUplinkShare", peakUplinkShare())
                .put("skippedUpdates", skippedUpdates)
                .putPOJO("topLenders", topLenders())
                .putPOJO("peakUplinkShareByPlayer", new TreeMap<>(peakUplinkShares));
    }

    public void print(PrintWriter out) {
        FiguresOutput.print(workload, figures, out);
        line(
                out,
                "Busiest uplink   %s full at its peak; %d agents went over theirs",
                percent(peakUplinkShare()),
                agentsOverUplink());
        if (skippedUpdates > 0) {
            line(out, "This machine fell behind, and the players skipped %,d updates.", skippedUpdates);
        }
        line(out, "%nPlayers relayed %s, and the ledger credited %s.", bytes(relayedBytes), bytes(ledgerBytes()));
        if (!lenders.isEmpty()) {
            line(out, "  %-20s %10s %10s %6s", "Top lenders", "given", "taken", "SCR");
        }
        for (Lender lender : topLenders()) {
            line(
                    out,
                    "  %-20s %10s %10s %6.2f",
                    lender.player(),
                    bytes(lender.givenBytes()),
                    bytes(lender.takenBytes()),
                    lender.scr());
        }
    }

    private long ledgerBytes() {
        return lenders.stream().mapToLong(Lender::givenBytes).sum();
    }

    private List<Lender> topLenders() {
        return lenders.stream().limit(TOP_LENDERS).toList();
    }

    private long agentsOverUplink() {
        return peakUplinkShares.values().stream().filter(share -> share > 1).count();
    }

    private double peakUplinkShare() {
        return Collections.max(peakUplinkShares.values());
    }
}
