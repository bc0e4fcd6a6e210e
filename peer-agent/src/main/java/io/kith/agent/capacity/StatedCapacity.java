package io.kith.agent.capacity;

import static io.kith.protocol.time.Nanos.millis;
import static io.kith.protocol.time.Nanos.seconds;

import io.kith.agent.mesh.Mesh;
import io.kith.agent.mesh.Pacer;
import io.kith.agent.mesh.Uplink;
import io.kith.protocol.time.Nanos;

/** The game's own figure, which is believed. A player who is lending still looks out for its household's uploads. */
final class StatedCapacity implements Capacity {
    /** A line that is used up to a true figure has some queue of the agent's own, so only a long one counts. */
    private static final Witness.Strictness STRICTNESS = new Witness.Strictness(millis(100), false, 3);

    private static final long PING_NANOS = seconds(1);

    /** Holds a ping and its answer to a thousandth of what is sent. */
    private static final int BYTES_FOR_A_PING = 144_000;

    private final int bytesPerSecond;
    private final Pacer pacer;
    private final Uplink uplink;
    private final Panel panel;
    private final Congestion congestion = new Congestion();
    private long lookAt;
    private long sentAtPing;

    StatedCapacity(Mesh mesh, Pacer pacer, int bytesPerSecond) {
        this.bytesPerSecond = bytesPerSecond;
        this.pacer = pacer;
        this.uplink = mesh.uplink();
        this.panel = new Panel(mesh, STRICTNESS, (sample, now) -> {});
    }

    @Override
    public int bytesPerSecond() {
        return bytesPerSecond;
    }

    @Override
    public boolean isMeasured() {
        return false;
    }

    @Override
    public boolean isCongested() {
        return congestion.isOn();
    }

    @Override
    public void advance(long now) {
        panel.advance(now);
        if (congestion.changes(panel.seesCongestion(), now)) {
            if (congestion.isOn()) {
                // Sources get their usual notice.
                uplink.stopLending(Nanos.NEVER);
            } else {
                uplink.resumeLending();
            }
        }
        if (now >= lookAt) {
            lookAt = now + PING_NANOS;
            boolean lending = now - uplink.lentAt() < PING_NANOS;
            if (congestion.isOn() || (lending && pacer.sentBytes() - sentAtPing >= BYTES_FOR_A_PING)) {
                sentAtPing = pacer.sentBytes();
                panel.askNext(now);
            }
        }
    }

    @Override
    public long dueAt() {
        return congestion.isOn() ? Math.min(lookAt, panel.dueAt()) : panel.dueAt();
    }
}
