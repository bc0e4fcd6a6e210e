package io.kith.cli.runs;

import io.kith.simulator.measures.Figures;
import io.kith.simulator.workload.Workload;
import java.io.PrintWriter;
import java.util.Locale;
import tools.jackson.core.json.JsonWriteFeature;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** A run's figures, for a program or for a person. */
public final class FiguresOutput {
    /** Escaping keeps names intact whatever the terminal's encoding. */
    public static final JsonMapper JSON =
            JsonMapper.builder().enable(JsonWriteFeature.ESCAPE_NON_ASCII).build();

    private static final int BAR_WIDTH = 40;

    private FiguresOutput() {}

    /** The figures without their long lists. An infinite time is the string {@code "Infinity"}. */
    public static ObjectNode json(Workload workload, Figures figures) {
        ObjectNode json = JSON.createObjectNode()
                .put("players", workload.playing().size())
                .put("seconds", workload.playSeconds());
        json.setAll(JSON.<ObjectNode>valueToTree(figures));
        json.remove("details");
        return json;
    }

    public static void print(ObjectNode json, PrintWriter out) {
        out.println(JSON.writerWithDefaultPrettyPrinter().writeValueAsString(json));
    }

    public static void print(Workload workload, Figures figures, PrintWriter out) {
        line(
                out,
                "%,d players owed each other %,d copies in %,.0f s, and %s arrived within a second.",
                workload.playing().size(),
                figures.owedCopies(),
                workload.playSeconds(),
                percent(figures.deliveredShare()));
        if (figures.owedCopies() == 0) {
            line(out, "Nobody stayed in range of another for a second. Try a larger --aoe or a longer --duration.");
            return;
        }
        line(out, "%nWho carried them");
        bar(out, "Sent directly", figures.directShare(), "");
        bar(out, "Relayed by players", figures.peerRelayShare(), "");
        bar(
                out,
                "Sent by the gateway",
                figures.gatewayShare(),
                "no policy gets below " + percent(figures.floorShare()));
        line(out, "%nWhat the studio's servers send");
        bar(out, "A hosted relay", 1, bytes(figures.owedBytes()));
        bar(out, "Kith", figures.serverShare(), bytes(figures.serverBytes()) + ", control included");
        Figures.Latency latency = figures.latencyMs();
        Figures.FirstUpdate first = figures.firstUpdateMs();
        line(
                out,
                "%nLatency          p50 %s, p95 %s, p99 %s",
                millis(latency.p50()),
                millis(latency.p95()),
                millis(latency.p99()));
        line(out, "First update     p50 %s, p95 %s", millis(first.p50()), millis(first.p95()));
        line(out, "Control traffic  %s of the owed bytes", percent(figures.controlShare()));
        if (figures.channels().size() > 1) {
            printChannels(figures, out);
        }
    }

    private static void printChannels(Figures figures, PrintWriter out) {
        String columns = "%-16s %12s %10s %12s %9s %9s";
        line(out, "%n" + columns, "Channel", "owed", "delivered", "latency p95", "gateway", "server");
        figures.channels().forEach((name, channel) -> {
            line(
                    out,
                    columns,
                    "  " + name,
                    count(channel.owedCopies()),
                    percent(channel.deliveredShare()),
                    millis(channel.latencyMs().p95()),
                    percent(channel.gatewayShare()),
                    percent(channel.serverShare()));
            Figures.SpurtStarts starts = channel.spurtStarts();
            if (starts != null) {
                line(
                        out,
                        columns,
                        "    spurt starts",
                        count(starts.owedCopies()),
                        percent(starts.deliveredShare()),
                        millis(starts.latencyMs().p95()),
                        "",
                        "");
            }
        });
        out.println();
    }

    private static String count(long count) {
        return String.format(Locale.ROOT, "%,d", count);
    }

    public static void line(PrintWriter out, String format, Object... values) {
        out.println(String.format(Locale.ROOT, format, values).stripTrailing());
    }

    public static String percent(double share) {
        return String.format(Locale.ROOT, "%.2f%%", 100 * share);
    }

    public static String bytes(long count) {
        return count < 1e9
                ? String.format(Locale.ROOT, "%.2f MB", count / 1e6)
                : String.format(Locale.ROOT, "%,.2f GB", count / 1e9);
    }

    private static String millis(double value) {
        return Double.isInfinite(value) ? "never" : String.format(Locale.ROOT, "%.1f ms", value);
    }

    private static void bar(PrintWriter out, String label, double share, String note) {
        int filled = (int) Math.min(BAR_WIDTH, Math.round(share * BAR_WIDTH));
        line(
                out,
                "  %-20s %7s  %s%s  %s",
                label,
                percent(share),
                "#".repeat(filled),
                ".".repeat(BAR_WIDTH - filled),
                note);
    }
}
