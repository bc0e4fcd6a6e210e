package io.kith.agent.capacity;

import static io.kith.protocol.time.Nanos.millis;
import static io.kith.protocol.time.Nanos.seconds;

import io.kith.agent.mesh.Mesh;
import io.kith.agent.mesh.Pacer;
import io.kith.agent.mesh.Uplink;
import org.jspecify.annotations.Nullable;

/**
 * Finds the line's rate by trials, and gives way when a queue builds on it. Lending goes first. Then the player's own
 * streams plan on less and less, down to the one copy that each is sure of, which the pacer never stops letting out.
 */
final class EstimatedCapacity implements Capacity {
    private static final Witness.Strictness STRICTNESS = new Witness.Strictness(millis(30), true, 2);

    /** Often enough to stop lending within 2 s, even behind a queue of 500 ms. */
    private static final long LOOK_NANOS = millis(500);

    /** A player who is not lending pings once for this much that it sends, and at least this often. */
    private static final int BYTES_FOR_A_PING = 60_000;

    private static final long LONGEST_SILENCE_NANOS = seconds(15);

    /** On a short queue, notice reaches the sources within this. */
    private static final long GRACE_NANOS = millis(250);

    /** Time to see whether the end of lending was enough, and later whether each cut was. */
    private static final long BETWEEN_CUTS_NANOS = seconds(2);

    private static final double CUT = 0.7;

    private final Pacer pacer;
    private final Uplink uplink;
    private final Panel panel;
    private final Search search;
    private final Congestion congestion = new Congestion();
    private @Nullable Trial trial;
    private int planned;
    private long lookedAt = -LOOK_NANOS;
    private long cutAt;
    private long pingedAt;
    private long sentAtPing;
    private long streamedAtLook;

    /** The streams' bytes a second, own and lent, between the last two looks. */
    private double used;

    EstimatedCapacity(Mesh mesh, Pacer pacer, int lendBytesPerSecond) {
        this.pacer = pacer;
        this.uplink = mesh.uplink();
        this.panel = new Panel(mesh, STRICTNESS, this::onTrialEnd);
        this.search = new Search(lendBytesPerSecond);
        adoptEstimate();
        uplink.stopLending(0);
    }

    @Override
    public int bytesPerSecond() {
        return planned;
    }

    @Override
    public boolean isMeasured() {
        return search.hasSettled();
    }

    @Override
    public boolean isCongested() {
        return congestion.isOn();
    }

    @Override
    public void advance(long now) {
        if (trial != null && trial.isRunning()) {
            run(trial, now);
            return;
        }
        panel.advance(now);
        if (congestion.changes(panel.seesCongestion(), now)) {
            onCongestionChange(now);
        }
        if (trial != null && trial.isAbandoned(now)) {
            trial = null;
            search.onSilence(now);
        }
        if (now - lookedAt >= LOOK_NANOS) {
            look(now);
        }
    }

    @Override
    public long dueAt() {
        if (trial != null && trial.isRunning()) {
            return trial.dueAt();
        }
        return Math.min(panel.dueAt(), lookedAt + LOOK_NANOS);
    }

    private void look(long now) {
        long streamed = pacer.sentBytes() - pacer.controlBytes();
        used = (streamed - streamedAtLook) * 1e9 / (now - lookedAt);
        streamedAtLook = streamed;
        lookedAt = now;
        if (panel.seesCongestion() && now >= cutAt) {
            cutAt = now + BETWEEN_CUTS_NANOS;
            plan((int) Math.max(Search.LEAST_ESTIMATE, CUT * Math.min(planned, used)));
        }
        boolean searching = !congestion.isOn() && now >= search.nextAt() && search.wantsMore(used, now);
        if (searching
                || congestion.isOn()
                || now - uplink.lentAt() < 2 * LOOK_NANOS
                || pacer.sentBytes() - sentAtPing >= BYTES_FOR_A_PING
                || now - pingedAt >= LONGEST_SILENCE_NANOS) {
            pingedAt = now;
            sentAtPing = pacer.sentBytes();
            panel.askNext(now);
        }
        Witness witness = searching && trial == null && !panel.isAlert() ? panel.forTrial(search.misses()) : null;
        if (witness != null) {
            pacer.setUplink(search.rateToTry());
            trial = new Trial(witness, pacer, uplink, now);
            run(trial, now);
        }
    }

    private void run(Trial running, long now) {
        running.advance(now);
        if (!running.isLoading()) {
            pacer.setUplink(search.estimate());
        }
    }

    private void onTrialEnd(Witness.Sample last, long now) {
        if (trial != null && trial.isEndedBy(last)) {
            search.onResult(trial.bytesPerSecond(last), last, now);
            trial = null;
            adoptEstimate();
            uplink.resumeLending();
        }
    }

    private void onCongestionChange(long now) {
        if (!congestion.isOn()) {
            search.restart(Math.min(planned, used / CUT), now);
            adoptEstimate();
            return;
        }
        trial = null;
        cutAt = now + BETWEEN_CUTS_NANOS;
        uplink.stopLending(now + GRACE_NANOS);
        if (congestion.isRecurring()) {
            search.stayBelow(CUT * search.estimate(), now);
        }
    }

    private void adoptEstimate() {
        pacer.setUplink(search.estimate());
        plan(search.estimate());
    }

    private void plan(int bytesPerSecond) {
        planned = bytesPerSecond;
        uplink.planFor(bytesPerSecond);
    }
}
