package io.kith.agent;

import io.kith.agent.core.AgentSetup;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** How a player joins. Start from {@link #defaults}; each {@code with} method returns a changed copy. */
public final class JoinOptions {
    private static final int LEAST_UPLINK_KBPS = 64;

    private int uplinkKbps;
    private int lendKbps = 2000;
    private AddressSharing addressSharing = AddressSharing.ANYONE;
    private Duration timeout = Duration.ofSeconds(10);
    private @Nullable Executor callbackExecutor;
    private boolean polled;

    private JoinOptions() {}

    public static JoinOptions defaults() {
        return new JoinOptions();
    }

    /** The player's uplink, which the agent never fills. With no figure, the agent measures the line itself. */
    public JoinOptions withUplinkKbps(int kbps) {
        return copy(options -> options.uplinkKbps = AgentSetup.requireKbps("uplink", kbps, LEAST_UPLINK_KBPS));
    }

    /** The most that the player lends to others, out of what its own streams leave: 2,000 by default, 0 for none. */
    public JoinOptions withLendKbps(int kbps) {
        return copy(options -> options.lendKbps = AgentSetup.requireKbps("lending limit", kbps, 0));
    }

    /** By default the world's setting holds; this can only tighten it. */
    public JoinOptions withAddressSharing(AddressSharing sharing) {
        return copy(options -> options.addressSharing = Objects.requireNonNull(sharing));
    }

    /** How long {@link Kith#join} tries to reach a tracker: 10 s by default. */
    public JoinOptions withTimeout(Duration timeout) {
        if (timeout.isNegative() || timeout.isZero()) {
            throw new IllegalArgumentException("The timeout must be positive, not " + timeout);
        }
        return copy(options -> options.timeout = timeout);
    }

    /**
     * Runs callbacks on this executor, one at a time and in order; by default they have a thread of their own. With
     * {@code Runnable::run} they run on the network's thread, where they must not block or query another peer.
     */
    public JoinOptions withCallbacksOn(Executor executor) {
        return copy(options -> {
            options.callbackExecutor = Objects.requireNonNull(executor);
            options.polled = false;
        });
    }

    /** Runs callbacks only inside {@link Peer#poll}, which the game calls each frame. */
    public JoinOptions withPolling() {
        return copy(options -> {
            options.callbackExecutor = null;
            options.polled = true;
        });
    }

    /** 0 if the game has given no figure. */
    public int uplinkKbps() {
        return uplinkKbps;
    }

    public int lendKbps() {
        return lendKbps;
    }

    public AddressSharing addressSharing() {
        return addressSharing;
    }

    public Duration timeout() {
        return timeout;
    }

    public Optional<Executor> callbackExecutor() {
        return Optional.ofNullable(callbackExecutor);
    }

    public boolean polled() {
        return polled;
    }

    private JoinOptions copy(Consumer<JoinOptions> change) {
        JoinOptions copy = new JoinOptions();
        copy.uplinkKbps = uplinkKbps;
        copy.lendKbps = lendKbps;
        copy.addressSharing = addressSharing;
        copy.timeout = timeout;
        copy.callbackExecutor = callbackExecutor;
        copy.polled = polled;
        change.accept(copy);
        return copy;
    }
}
