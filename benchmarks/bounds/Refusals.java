package bounds;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import measure.Report;
import measure.Spread;
import measure.Stopwatch;

/** Times refusals, the first included, and checks that each names its limit and that good input is taken after it. */
public record Refusals(Report report) {
    private record Outcome(double millis, String cause) {}

    /** Returns the words of the refusal, or any others if there was none. */
    interface Attempt {
        String make() throws IOException;
    }

    void time(String name, String limit, Attempt attempt, BooleanSupplier carriesOn) throws IOException {
        List<Outcome> outcomes = new ArrayList<>();
        while (outcomes.size() < Spread.RUNS) {
            Stopwatch watch = new Stopwatch();
            String cause = attempt.make();
            outcomes.add(new Outcome(1000 * watch.seconds(), cause));
        }
        report.add(name, "millis", Spread.of(outcomes, Outcome::millis));
        outcomes.stream()
                .map(Outcome::cause)
                .filter(cause -> !cause.contains(limit))
                .forEach(System.err::println);
        report.check(name, "refused", outcomes.stream().allMatch(outcome -> outcome.cause.contains(limit)));
        report.check(name, "carriesOn", carriesOn.getAsBoolean());
    }

    /** For a call that refuses by throwing. */
    static Attempt thrownBy(Runnable call) {
        return () -> {
            try {
                call.run();
                return "It was accepted";
            } catch (RuntimeException refusal) {
                return String.valueOf(refusal.getMessage());
            }
        };
    }
}
