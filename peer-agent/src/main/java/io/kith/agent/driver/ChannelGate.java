package io.kith.agent.driver;

import static io.kith.protocol.time.Nanos.millis;

import io.kith.agent.core.Agent;
import io.kith.agent.mesh.Channels;
import io.kith.protocol.Limits;
import io.kith.protocol.rpc.ChannelSpec;
import io.kith.protocol.time.TokenBucket;
import io.kith.protocol.wire.Drop;

/**
 * Takes one channel's updates on the game's own thread, so that {@code publish} can say no at once. A game publishes
 * too seldom for the optimising compiler or the processor's cache, so its way through here is kept short.
 */
final class ChannelGate {
    /** After a pause of the process, older updates are dropped: sent in a burst, they would only delay the new ones. */
    private static final long STALE_NANOS = millis(500);

    final ChannelSpec spec;
    final String name;
    final int number;
    private final long holdNanos;
    private final SessionLoop<?> loop;
    private final Lookout lookout;
    private final TokenBucket bytes;
    private final TokenBucket updates = new TokenBucket(Limits.UPDATES_PER_SECOND, Limits.UPDATES_PER_SECOND / 4.0);
    private final Tray tray = new Tray();

    ChannelGate(ChannelSpec spec, SessionLoop<?> loop) {
        this.spec = spec;
        this.name = spec.getName();
        this.number = spec.getNumber();
        this.holdNanos = Channels.holdUntil(spec, 0);
        this.loop = loop;
        this.lookout = new Lookout((time, look) -> loop.at(time, () -> {
            look.run();
            collect();
        }));
        this.bytes = new TokenBucket(
                spec.getMaxBytesPerSecond(), Math.max(Limits.UPDATE_BYTES, spec.getMaxBytesPerSecond() / 2.0));
    }

    /** False above the channel's top rate, or if the loop has stopped taking updates. */
    boolean publish(byte[] payload) {
        long now = loop.now();
        synchronized (this) {
            if (!updates.take(1, now) || !bytes.take(payload.length, now) || !tray.put(payload, now)) {
                return false;
            }
        }
        if (!isAwaited(now)) {
            loop.execute(this::collect);
        }
        return true;
    }

    /** Whether the loop will wake by itself within the time that the channel lets an update wait. */
    boolean isAwaited(long now) {
        return lookout.looksBy(now + holdNanos);
    }

    /** On the loop: gives the agent all that has been published. */
    void collect() {
        tray.empty((payload, publishedAt) -> {
            Agent agent = loop.session().agent();
            lookout.published(publishedAt);
            if (loop.now() - publishedAt > STALE_NANOS) {
                agent.mesh().station().drop(Drop.BACKLOG);
            } else {
                agent.publish(number, payload, publishedAt);
            }
        });
    }
}
