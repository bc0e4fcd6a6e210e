package io.kith.simulator.baselines;

import io.kith.agent.relay.ByReciprocity;
import io.kith.agent.relay.RelayPolicy;
import io.kith.agent.source.Candidate;
import io.kith.agent.source.Candidates;
import io.kith.agent.source.LeaseAhead;
import io.kith.agent.source.OutboundStream;
import io.kith.agent.source.SourcePolicy;
import java.util.Locale;
import java.util.random.RandomGenerator;

/** How a run's players use each other's uplinks. */
public enum Policy {
    /** What Kith ships. */
    DEFAULT,
    /** The paper's Algorithms 1 and 2. */
    PUBLISHED,
    /** The paper's own baseline: the same, with random orders in place of the index. */
    RANDOM,
    /** Direct while the uplink lasts, and the rest through the gateway. */
    NO_RELAY,
    /** Everything through the gateway, as a hosted relay does. */
    SERVER_ONLY;

    /** The name on the command line and in reports. */
    public String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    public AssignmentMethod usualAssignment() {
        return isFromPaper() ? AssignmentMethod.RANDOM : AssignmentMethod.WHOLE_PATH;
    }

    /** Whether the tracker draws its offers uniformly, and relays work in slots. */
    public boolean isFromPaper() {
        return this == PUBLISHED || this == RANDOM;
    }

    public boolean relays() {
        return this == DEFAULT || isFromPaper();
    }

    public SourcePolicy source(PaperSettings settings, AssignmentMethod method, RandomGenerator random) {
        return switch (this) {
            case DEFAULT -> new LeaseAhead(method.create(random), settings.candidates());
            case PUBLISHED -> new PaperSource(settings, Candidate::index, method.create(random), random);
            case RANDOM -> new PaperSource(settings, candidate -> random.nextDouble(), method.create(random), random);
            case NO_RELAY, SERVER_ONLY -> new NoLeases();
        };
    }

    public RelayPolicy relay(PaperSettings settings, RandomGenerator random) {
        return switch (this) {
            case PUBLISHED ->
                new PaperRelay(settings.slotNanos(), loan -> loan.source().index(), random);
            case RANDOM -> new PaperRelay(settings.slotNanos(), loan -> random.nextDouble(), random);
            case DEFAULT, NO_RELAY, SERVER_ONLY -> new ByReciprocity();
        };
    }

    private static final class NoLeases implements SourcePolicy {
        @Override
        public int claim(OutboundStream stream) {
            return stream.slots();
        }

        @Override
        public void plan(OutboundStream stream, Candidates candidates, long now) {}
    }
}
