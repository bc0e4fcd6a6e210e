package io.kith.agent.session;

import static io.kith.protocol.time.Nanos.millis;
import static io.kith.protocol.time.Nanos.seconds;

import io.kith.agent.mesh.Contact;
import io.kith.agent.mesh.Tallies;
import io.kith.protocol.rpc.Acquaintance;
import io.kith.protocol.rpc.Acquaintances;
import io.kith.protocol.rpc.Receipt;
import io.kith.protocol.rpc.Receipts;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Running totals of what relays carried, and their delivery to the ledger. A total is sent until it is acknowledged,
 * so an outage only delays it and a repeat counts once.
 */
final class ReceiptBook implements Tallies {
    private static final long INTERVAL_NANOS = seconds(20);
    private static final int MOST_IN_A_CALL = 128;

    /** Only a ledger that is down for hours fills this; what does not fit then earns its relay nothing. */
    private static final int MOST_TALLIES = 16_384;

    private final Services services;
    private final Map<Key, Tally> tallies = new LinkedHashMap<>();
    private int nextNumber;
    private long dueAt;
    private boolean calling;
    private boolean failed;
    private boolean more;
    private long settledAt;

    /** The source is 0 for our own stream. */
    private record Key(int source, int relay, int channel) {}

    private static final class Tally {
        final int number;
        final @Nullable Acquaintance source;
        final Acquaintance relay;
        final int channel;
        long bytes;
        long acknowledged;

        Tally(int number, @Nullable Acquaintance source, Acquaintance relay, int channel) {
            this.number = number;
            this.source = source;
            this.relay = relay;
            this.channel = channel;
        }
    }

    ReceiptBook(Services services, long now) {
        this.services = services;
        this.dueAt = now + INTERVAL_NANOS;
        this.settledAt = now;
    }

    @Override
    public void handed(Contact relay, int channel, int bytes) {
        add(null, relay, channel, bytes);
    }

    @Override
    public void received(Contact source, Contact relay, int channel, int bytes) {
        add(source, relay, channel, bytes);
    }

    void tick(long now) {
        if (calling || (now < dueAt && !more)) {
            return;
        }
        if (!more) {
            // One that has not moved for a whole interval is done with. If its relay comes back, a new tally starts.
            tallies.values().removeIf(tally -> tally.bytes == tally.acknowledged);
            dueAt = now + INTERVAL_NANOS;
        }
        submit(now);
    }

    /** Sends what is left without waiting. True once there is nothing more to do, or the ledger has failed. */
    boolean finish(boolean first, long now) {
        failed &= !first;
        if (!calling && !failed) {
            submit(now);
        }
        return !calling;
    }

    private void submit(long now) {
        more = false;
        List<Tally> changed = tallies.values().stream()
                .filter(tally -> tally.bytes > tally.acknowledged)
                .limit(MOST_IN_A_CALL)
                .toList();
        if (changed.isEmpty()) {
            settledAt = now;
            return;
        }
        Map<Acquaintance, Integer> named = new LinkedHashMap<>();
        Receipts.Builder call = Receipts.newBuilder().setOldestUnsentMillis((int) ((now - settledAt) / millis(1)));
        for (Tally tally : changed) {
            Receipt.Builder receipt = Receipt.newBuilder()
                    .setTally(tally.number)
                    .setChannel(tally.channel)
                    .setBytes(tally.bytes)
                    .setRelay(named.computeIfAbsent(tally.relay, unused -> named.size()));
            if (tally.source != null) {
                receipt.setSource(named.computeIfAbsent(tally.source, unused -> named.size()));
            }
            call.addReceipts(receipt);
        }
        Receipts receipts = call.setNamed(Acquaintances.newBuilder().addAllPlayers(named.keySet()))
                .build();
        calling = true;
        services.submit(receipts, answer -> {
            calling = false;
            failed = answer == null;
            more = !failed && changed.size() == MOST_IN_A_CALL;
            settledAt = failed || more ? settledAt : now;
            for (int i = 0; i < changed.size() && !failed; i++) {
                changed.get(i).acknowledged = receipts.getReceipts(i).getBytes();
            }
        });
    }

    private void add(@Nullable Contact source, Contact relay, int channel, int bytes) {
        Key key = new Key(source == null ? 0 : source.member(), relay.member(), channel);
        Tally tally = tallies.get(key);
        if (tally == null) {
            if (tallies.size() == MOST_TALLIES) {
                return;
            }
            tally = new Tally(
                    nextNumber++,
                    source == null ? null : StandingLookup.named(source),
                    StandingLookup.named(relay),
                    channel);
            tallies.put(key, tally);
        }
        tally.bytes += bytes;
    }
}
