package io.kith.agent.core;

import io.kith.agent.JoinOptions;
import io.kith.agent.relay.ByReciprocity;
import io.kith.agent.relay.RelayPolicy;
import io.kith.agent.source.LeaseAhead;
import io.kith.agent.source.SourcePolicy;
import io.kith.protocol.crypto.StandardSuite;
import io.kith.protocol.crypto.Suite;
import java.security.SecureRandom;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;

/**
 * What an agent is made of.
 *
 * @param random the source of its keys, so a secure one outside a simulation
 * @param uplinkBytesPerSecond 0 for the agent to estimate it
 * @param lendBytesPerSecond the most that it lends
 */
public record AgentSetup(
        Suite suite,
        RandomGenerator random,
        int uplinkBytesPerSecond,
        int lendBytesPerSecond,
        Supplier<SourcePolicy> sourcePolicies,
        RelayPolicy relayPolicy) {

    private static final int MOST_KBPS = 10_000_000;

    /** The ciphers and policies that Kith ships. */
    public static AgentSetup of(JoinOptions options) {
        return new AgentSetup(
                new StandardSuite(),
                new SecureRandom(),
                bytesPerSecond(options.uplinkKbps()),
                bytesPerSecond(options.lendKbps()),
                LeaseAhead::new,
                new ByReciprocity());
    }

    public static int bytesPerSecond(int kbps) {
        return kbps * (1000 / Byte.SIZE);
    }

    public static int requireKbps(String what, int kbps, int least) {
        if (kbps < least || kbps > MOST_KBPS) {
            throw new IllegalArgumentException(
                    "The " + what + " must be from " + least + " to " + MOST_KBPS + " kbit/s, not " + kbps);
        }
        return kbps;
    }
}
