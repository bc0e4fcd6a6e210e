package io.kith.simulator.report;

import io.kith.simulator.baselines.Policy;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoublePredicate;
import java.util.stream.Stream;

/**
 * Something that the paper says of one of its figures, put to the test under each policy.
 *
 * @param test the statistic, and what it must come to
 */
public record Claim(int figure, String statement, String test, List<Finding> findings) {
    /** A weaker correlation is no effect worth the name, however large the sample. */
    private static final double WEAKEST_CORRELATION = 0.1;

    /** What the data say. */
    public enum Verdict {
        HELD("held"),
        NOT_HELD("not held"),
        /** There were no data, the policy has no such setting, or it is the one that others are compared with. */
        UNTESTED("untested");

        private final String label;

        Verdict(String label) {
            this.label = label;
        }

        public String label() {
            return label;
        }
    }

    /** One policy's statistic, as it is written on the page. */
    public record Finding(Policy policy, String statistic, Verdict verdict) {
        static Finding of(Policy policy, double statistic, Unit unit, DoublePredicate holds) {
            if (!Double.isFinite(statistic)) {
                return untested(policy, Double.NaN, unit);
            }
            return new Finding(policy, unit.exact(statistic), holds.test(statistic) ? Verdict.HELD : Verdict.NOT_HELD);
        }

        static Finding untested(Policy policy, double statistic, Unit unit) {
            return new Finding(policy, unit.exact(statistic), Verdict.UNTESTED);
        }

        /** Holds if the correlation has the sign of {@code direction}, and is two standard errors from chance. */
        static Finding correlation(Series series, int direction) {
            double least =
                    Math.max(WEAKEST_CORRELATION, 2 / Math.sqrt(series.points().size()));
            Policy policy = Arrays.stream(Policy.values())
                    .filter(each -> each.label().equals(series.label()))
                    .findFirst()
                    .orElseThrow();
            return of(policy, series.rankCorrelation(), Unit.NUMBER, rho -> rho * direction >= least);
        }
    }

    static Html table(List<Claim> claims) {
        Stream<Html> rows = claims.stream()
                .map(claim -> Page.row(
                        claim.statement, claim.test, claim.findings.stream().map(Claim::cell)));
        return Page.policyTable(
                claims.get(0).findings.stream().map(Finding::policy).toList(), rows);
    }

    private static Html cell(Finding finding) {
        String verdict = finding.verdict.label;
        return Html.of("%s<small class=\"%s\">%s</small>", finding.statistic, verdict.replace(' ', '-'), verdict);
    }
}
