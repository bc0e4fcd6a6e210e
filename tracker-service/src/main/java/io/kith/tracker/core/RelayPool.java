package io.kith.tracker.core;

import io.kith.protocol.rpc.Bridge;
import io.kith.protocol.rpc.Offer;
import io.kith.protocol.rpc.Offers;
import io.kith.protocol.wire.Coordinate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.random.RandomGenerator;

/** The players of one world who have uplink to spare: offers them to sources, and introduces those that are taken. */
final class RelayPool {
    private final World world;
    private final Introductions introductions;
    private final TrackerOptions options;
    private final RandomGenerator random;
    private final List<Player> lenders = new ArrayList<>();

    RelayPool(World world, Introductions introductions, TrackerOptions options, RandomGenerator random) {
        this.world = world;
        this.introductions = introductions;
        this.options = options;
        this.random = random;
    }

    void lend(Player player, long spareBytesPerSecond) {
        player.spareBytesPerSecond = spareBytesPerSecond;
        boolean lends = spareBytesPerSecond + player.yieldableBytesPerSecond > 0 && !player.privacy.sharesWithNobody();
        if (lends && player.poolSlot < 0) {
            player.poolSlot = lenders.size();
            lenders.add(player);
        } else if (!lends && player.poolSlot >= 0) {
            Player last = lenders.get(lenders.size() - 1);
            last.poolSlot = player.poolSlot;
            lenders.set(last.poolSlot, last);
            lenders.remove(lenders.size() - 1);
            player.poolSlot = -1;
        }
    }

    /** Answers the source's open request, unless it has asked too often, in which case the request stays open. */
    void offer(Player source, long now) {
        if (source.wantedBytesPerSecond == 0 || !source.offerAnswers.take(1, now)) {
            return;
        }
        Offers.Builder offers = Offers.newBuilder();
        List<Player> relays = choose(source, sample(source));
        for (Player relay : relays) {
            offers.addOffers(Offer.newBuilder()
                    .setMember(relay.member)
                    .setSpareBytesPerSecond((int) onOffer(relay, source))
                    .setCoordinate(relay.coordinate));
        }
        source.offered.add(relays.stream().mapToInt(relay -> relay.member).toArray(), now);
        source.wantedBytesPerSecond = 0;
        source.outbox.urgent().setOffers(offers);
    }

    /** Honours as much of the bridge as is allowed, and says nothing of the rest: a block must not show. */
    void bridge(Player source, Bridge bridge, long now) {
        Player relay = world.member(bridge.getRelay());
        if (!source.bridged.take(1 + bridge.getReceiversCount(), now)
                || relay == null
                || !knowsOf(source, relay, now)
                || !source.mayExchangeWith(relay)
                || !keep(source, relay, now)) {
            return;
        }
        for (int i = 0; i < bridge.getReceiversCount(); i++) {
            Contact contact = source.contacts.get(bridge.getReceivers(i));
            if (contact != null
                    && contact.mirror != null
                    && (contact.near | contact.bond) != 0
                    && contact.member != relay.member) {
                Player receiver = contact.mirror.owner;
                if (receiver.mayExchangeWith(source) && receiver.mayExchangeWith(relay)) {
                    keep(relay, receiver, now);
                }
            }
        }
    }

    private static long onOffer(Player relay, Player source) {
        return Math.min(
                Integer.MAX_VALUE,
                relay.spareBytesPerSecond + (source.wantsYieldable ? relay.yieldableBytesPerSecond : 0));
    }

    private static boolean knowsOf(Player source, Player relay, long now) {
        return source.contacts.containsKey(relay.member) || source.offered.includes(relay.member, now);
    }

    private boolean keep(Player one, Player other, long now) {
        Contact contact = introductions.introduce(one, other, now);
        if (contact != null) {
            contact.keepUntil(now + Tuning.BRIDGE_MEMORY_NANOS);
        }
        return contact != null;
    }

    /** Suitable relays in random order, from a bounded number of draws without replacement. */
    private List<Player> sample(Player source) {
        // A large world's pool would seldom yield a friend.
        List<String> friends = source.privacy.friends();
        boolean amongFriends = source.privacy.friendsOnly() && friends.size() < lenders.size();
        int population = amongFriends ? friends.size() : lenders.size();
        int wanted = options.offers() * (options.randomOffers() ? 1 : Tuning.OFFER_SAMPLE_FACTOR);
        int draws = Math.min(population, 2 * options.offers() * Tuning.OFFER_SAMPLE_FACTOR);
        Shuffle shuffle = new Shuffle(population, random);
        List<Player> sample = new ArrayList<>();
        for (int i = 0; i < draws && sample.size() < wanted; i++) {
            Player relay = amongFriends ? world.player(friends.get(shuffle.next())) : lenders.get(shuffle.next());
            if (relay != null
                    && relay.member != source.member
                    && relay.link != null
                    && onOffer(relay, source) >= source.wantedBytesPerSecond
                    && source.mayExchangeWith(relay)) {
                sample.add(relay);
            }
        }
        return sample;
    }

    /** Half for their capacity, and the rest for a short round trip. The sorts are stable, so ties stay random. */
    private List<Player> choose(Player source, List<Player> sample) {
        if (sample.size() <= options.offers()) {
            return sample;
        }
        Coordinate here = Coordinate.unpack(source.coordinate);
        sample.sort(Comparator.comparingLong(relay -> -onOffer(relay, source)));
        sample.subList(options.offers() / 2, sample.size())
                .sort(Comparator.comparingDouble(relay -> relay.coordinate == 0
                        ? Double.MAX_VALUE
                        : here.roundTripMillis(Coordinate.unpack(relay.coordinate))));
        return sample.subList(0, options.offers());
    }
}
