package io.kith.simulator.broadcast;

import com.google.protobuf.ByteString;
import io.kith.protocol.crypto.Suite;
import io.kith.protocol.gossip.Events;
import io.kith.protocol.rpc.Event;
import io.kith.protocol.rpc.GossipPost;
import io.kith.protocol.rpc.Notice;
import io.kith.protocol.rpc.Pass;
import io.kith.protocol.wire.Datagram;
import io.kith.protocol.wire.Frame;
import io.kith.protocol.wire.Topic;
import io.kith.simulator.network.Scheduler;
import io.kith.simulator.platform.FreeSuite;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/**
 * The study's protocols, on a Barabási–Albert overlay and with no limit on uplinks. A copy is charged what Kith's own
 * costs, and making and keeping the overlay is free.
 */
final class Study implements Population {
    private static final int TIME_TO_LIVE = 6;
    private static final int CACHE = 256;
    private static final int FANOUT = 5;
    private static final int LINKS_OF_A_NEWCOMER = 2;
    /** Any date that takes as many bytes as today's. */
    private static final long DATE_MILLIS = 1L << 40;

    private final Trial trial;
    private final Scheduler clock;
    private final Tally tally;
    private final BitSet droppers;
    private final Random random;
    private final List<List<Integer>> links;
    private final List<Set<Message>> caches;
    private final BitSet crashed = new BitSet();

    private static final class Message {
        final byte[] payload;
        final int bytesOnWire;

        Message(byte[] payload, int bytesOnWire) {
            this.payload = payload;
            this.bytesOnWire = bytesOnWire;
        }
    }

    Study(Trial trial, Scheduler clock, Tally tally, BitSet droppers, SplittableRandom seeds) {
        this.trial = trial;
        this.clock = clock;
        this.tally = tally;
        this.droppers = droppers;
        this.random = new Random(seeds.nextLong());
        this.links = grow(trial.players(), random);
        this.caches = Stream.<Set<Message>>generate(LinkedHashSet::new)
                .limit(trial.players())
                .toList();
        for (int player = 0; player < trial.players(); player++) {
            tally.setLinks(player, links.get(player).size());
        }
    }

    @Override
    public void broadcast(int origin, byte[] payload) {
        receive(origin, origin, new Message(payload, bytesOnWire(origin, payload)), 0);
    }

    @Override
    public void crash(int player) {
        crashed.set(player);
    }

    private void receive(int player, int from, Message message, int hops) {
        Set<Message> cache = caches.get(player);
        if (crashed.get(player) || !cache.add(message)) {
            return;
        }
        if (cache.size() > CACHE) {
            cache.remove(cache.iterator().next());
        }
        tally.delivered(player, message.payload, hops, clock.now());
        if (hops == TIME_TO_LIVE || (hops > 0 && droppers.get(player))) {
            return;
        }
        for (int to :
                choose(links.get(player).stream().filter(other -> other != from).toList(), hops == 0)) {
            tally.bytesSent(message.bytesOnWire);
            if (random.nextDouble() >= trial.faults().loss()) {
                tally.copyReached(to);
                clock.after(
                        trial.world().delay().oneWayNanos(player, to), () -> receive(to, player, message, hops + 1));
            }
        }
    }

    private List<Integer> choose(List<Integer> others, boolean first) {
        return switch (trial.protocol()) {
            case PROBABILISTIC -> first || random.nextDouble() < trial.probability() ? others : List.of();
            case FIXED_PROBABILITY ->
                others.stream()
                        .filter(unused -> random.nextDouble() < trial.probability())
                        .toList();
            case FIXED_FANOUT -> {
                List<Integer> shuffled = new ArrayList<>(others);
                Collections.shuffle(shuffled, random);
                yield shuffled.subList(0, Math.min(FANOUT, shuffled.size()));
            }
            default -> others;
        };
    }

    private int bytesOnWire(int origin, byte[] payload) {
        Suite.Signer signer = new FreeSuite().signer(new byte[Suite.SEED_BYTES]);
        Pass pass = Pass.newBuilder()
                .setPlayer(trial.world().players().get(origin).name())
                .setPublicKey(signer.publicKey())
                .setIssuedAtMillis(DATE_MILLIS)
                .build();
        Notice notice = Notice.newBuilder()
                .setAtMillis(DATE_MILLIS)
                .setPayload(ByteString.copyFrom(payload))
                .build();
        Event.Builder event = Events.write(signer, Events.issue(signer, pass), notice).toBuilder()
                .setHops(1);
        Frame post = new Frame.Post(
                Topic.GOSSIP, GossipPost.newBuilder().setEvent(event).build().toByteString());
        return Datagram.IPV4_HEADER_BYTES + Datagram.OVERHEAD_BYTES + post.size();
    }

    /** Each newcomer links to two others, chosen in proportion to the links that they have. */
    private static List<List<Integer>> grow(int players, Random random) {
        List<List<Integer>> links = new ArrayList<>();
        List<Integer> ends = new ArrayList<>();
        for (int newcomer = 0; newcomer < players; newcomer++) {
            Set<Integer> chosen = new LinkedHashSet<>();
            while (chosen.size() < Math.min(newcomer, LINKS_OF_A_NEWCOMER)) {
                chosen.add(ends.isEmpty() ? 0 : ends.get(random.nextInt(ends.size())));
            }
            links.add(new ArrayList<>(chosen));
            for (int other : chosen) {
                links.get(other).add(newcomer);
                ends.addAll(List.of(other, newcomer));
            }
        }
        return links;
    }
}
