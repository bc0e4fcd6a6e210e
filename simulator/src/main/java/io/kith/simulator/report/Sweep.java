package io.kith.simulator.report;

import io.kith.simulator.baselines.AssignmentMethod;
import io.kith.simulator.baselines.PaperSettings;
import io.kith.simulator.run.Scenario;
import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;
import java.util.function.Function;

/** A setting that the paper varies, while the others stay as they are. */
record Sweep(Axis axis, Function<Scenario, List<Scenario>> variations) {
    static final Sweep ASSIGNMENT = of(
            "How a relay's receivers are chosen",
            List.of(AssignmentMethod.RANDOM, AssignmentMethod.SOURCE_RTT, AssignmentMethod.WHOLE_PATH),
            method -> method.name().toLowerCase(Locale.ROOT).replace('_', '-'),
            (base, method) -> base.with(base.paper(), method));

    /** Only the paper's policies work in slots. */
    static final Sweep SLOT = of(
            "Seconds in a slot (T_h)",
            List.of(0.5, 1.0, 3.0, 6.0, 10.0),
            Unit.NUMBER::brief,
            (base, seconds) -> base.policy().isFromPaper()
                    ? with(base, base.paper().candidates(), Math.round(seconds * 1e9))
                    : base);

    static final Sweep CANDIDATES = of(
            "Relay candidates (K)",
            List.of(2, 5, 10, 20),
            String::valueOf,
            (base, count) -> with(base, count, base.paper().slotNanos()));

    static final List<Sweep> ALL = List.of(ASSIGNMENT, SLOT, CANDIDATES);

    private static <T> Sweep of(
            String title, List<T> steps, Function<T, String> label, BiFunction<Scenario, T, Scenario> vary) {
        return new Sweep(
                Axis.categories(title, steps.stream().map(label).toList()),
                base -> steps.stream().map(step -> vary.apply(base, step)).toList());
    }

    private static Scenario with(Scenario base, int candidates, long slotNanos) {
        return base.with(new PaperSettings(candidates, base.paper().offers(), slotNanos), base.assignment());
    }
}
