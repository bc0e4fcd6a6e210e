package io.kith.simulator.broadcast;

import io.kith.protocol.time.Nanos;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/** Counts what the players' games were given, and what crossed the network. One serves every protocol. */
final class Tally {
    static final long DEADLINE_NANOS = Nanos.seconds(5);

    private static final long LATENCY_STEP_NANOS = Nanos.millis(1);

    private final Trial trial;
    private final long[] sentAt;
    private final int[] origins;
    private final List<Account> accounts;
    private final long[] byLatency = new long[(int) (DEADLINE_NANOS / LATENCY_STEP_NANOS) + 1];
    private boolean started;
    private long bytes;
    private long serverCopies;
    private int maxLinks;

    private static final class Account {
        final BitSet got = new BitSet();
        int timely;
        int repeats;
        int fromOthers;
        long hops;
        long copies;
        int links;
    }

    Tally(Trial trial) {
        this.trial = trial;
        this.sentAt = new long[trial.load().events()];
        this.origins = new int[sentAt.length];
        this.accounts = IntStream.range(0, trial.players())
                .mapToObj(unused -> new Account())
                .toList();
    }

    /** Notes an event, and returns the payload by which it is known again. */
    byte[] sent(int event, int origin, long now) {
        started = true;
        sentAt[event] = now;
        origins[event] = origin;
        return ByteBuffer.allocate(trial.load().payloadBytes()).putInt(event).array();
    }

    void delivered(int player, byte[] payload, int hops, long now) {
        int event = ByteBuffer.wrap(payload).getInt();
        Account account = accounts.get(player);
        long latency = now - sentAt[event];
        if (account.got.get(event)) {
            account.repeats++;
        } else if (latency <= DEADLINE_NANOS) {
            account.timely++;
            if (player != origins[event]) {
                account.fromOthers++;
                account.hops += hops;
                byLatency[(int) (latency / LATENCY_STEP_NANOS)]++;
            }
        }
        account.got.set(event);
    }

    void copyReached(int player) {
        accounts.get(player).copies++;
    }

    void serverSentCopy() {
        serverCopies++;
    }

    void bytesSent(long count) {
        bytes += started ? count : 0;
    }

    void setLinks(int player, int links) {
        accounts.get(player).links = links;
        maxLinks = Math.max(maxLinks, links);
    }

    int links(int player) {
        return accounts.get(player).links;
    }

    Spread spread(BitSet crashed) {
        List<Account> living = IntStream.range(0, accounts.size())
                .filter(player -> !crashed.get(player))
                .mapToObj(accounts::get)
                .toList();
        double owed = (double) sentAt.length * living.size();
        long copies = living.stream().mapToLong(account -> account.copies).sum();
        long deliveries = living.stream().mapToLong(account -> account.timely).sum();
        long fromOthers =
                living.stream().mapToLong(account -> account.fromOthers).sum();
        return new Spread(
                trial.protocol().label(),
                accounts.size(),
                living.size(),
                sentAt.length,
                deliveries / owed,
                living.stream()
                                .filter(account -> account.timely == sentAt.length)
                                .count()
                        / (double) living.size(),
                living.stream().mapToLong(account -> account.repeats).sum(),
                copies,
                copies / owed,
                bytes / ((double) sentAt.length * accounts.size()),
                living.stream().mapToLong(account -> account.hops).sum() / (double) Math.max(1, fromOthers),
                maxLinks,
                serverCopies / (double) Math.max(1, deliveries),
                new Spread.Latency(latencyMillis(0.5), latencyMillis(0.95), latencyMillis(0.99)));
    }

    private int latencyMillis(double quantile) {
        double rank = quantile * Arrays.stream(byLatency).sum();
        int millis = 0;
        for (long below = byLatency[0]; below < rank; below += byLatency[millis]) {
            millis++;
        }
        return millis;
    }
}
