package io.kith.cli.simulate;

import static io.kith.cli.runs.FiguresOutput.JSON;
import static io.kith.cli.runs.FiguresOutput.line;
import static io.kith.cli.runs.FiguresOutput.percent;

import io.kith.cli.runs.FiguresOutput;
import io.kith.simulator.report.Claim;
import io.kith.simulator.report.Forecast;
import io.kith.simulator.report.Replication;
import io.kith.simulator.report.Run;
import java.io.PrintWriter;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** What a page concludes, for standard output. */
final class PageOutput {
    private PageOutput() {}

    static ObjectNode json(Forecast forecast) {
        ObjectNode json = JSON.createObjectNode();
        for (Run run : forecast.runs()) {
            json.set(
                    run.policy().label(),
                    FiguresOutput.json(run.workload(), run.figures())
                            .put("costPerThousandPlayerHours", forecast.costPerThousandPlayerHours(run)));
        }
        return json;
    }

    static void print(Forecast forecast, PrintWriter out) {
        line(out, "%n%-14s %14s %12s  %s", "Policy", "gateway share", "delivered", "per 1,000 player-hours");
        for (Run run : forecast.runs()) {
            line(
                    out,
                    "  %-12s %14s %12s  $%,.2f",
                    run.policy().label(),
                    percent(run.figures().gatewayShare()),
                    percent(run.figures().deliveredShare()),
                    forecast.costPerThousandPlayerHours(run));
        }
    }

    static ObjectNode json(Replication replication) {
        ObjectNode json = JSON.createObjectNode();
        ArrayNode claims = json.putArray("claims");
        for (Claim claim : replication.claims()) {
            ObjectNode entry = claims.addObject()
                    .put("figure", claim.figure())
                    .put("statement", claim.statement())
                    .put("test", claim.test());
            for (Claim.Finding finding : claim.findings()) {
                entry.putObject(finding.policy().label())
                        .put("statistic", finding.statistic())
                        .put("verdict", finding.verdict().label());
            }
        }
        return json;
    }

    static void print(Replication replication, PrintWriter out) {
        for (Claim claim : replication.claims()) {
            line(out, "Figure %d: %s%n  %s", claim.figure(), claim.statement(), claim.test());
            for (Claim.Finding finding : claim.findings()) {
                line(
                        out,
                        "    %-10s %8s  %s",
                        finding.policy().label(),
                        finding.statistic(),
                        finding.verdict().label());
            }
        }
    }
}
