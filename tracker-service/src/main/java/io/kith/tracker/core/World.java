package io.kith.tracker.core;

import io.kith.protocol.crypto.Suite;
import io.kith.protocol.rpc.Motion;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** The players of one world, and the work that keeps their neighbours current. */
final class World {
    final RelayPool relays;
    final Resumption resumption;
    final Groups groups;
    final Observers observers;
    final Grants grants = new Grants(this);
    final Broadcasts broadcasts;
    final TrafficTotals traffic = new TrafficTotals();
    final WorkBudget work = new WorkBudget();
    long watchedUntil;

    /** How long a pair that parts now is remembered. */
    long memoryNanos = Tuning.NEAR_MEMORY_NANOS;

    private final Introductions introductions;

    private final List<Player> players = new ArrayList<>();
    private final TreeMap<String, Player> byId = new TreeMap<>();
    private final Int2ObjectOpenHashMap<Player> byMember = new Int2ObjectOpenHashMap<>();
    private final Map<String, Long> ejectedAtMillis = new LinkedHashMap<>();

    private final Leashes leashes = new Leashes();
    private WorldSpec spec;
    private ChannelMasks channels;
    private Space space;
    private Survey survey;
    private long surveys;
    private long tickBeganAt;
    private long lastTickBeganAt;
    private int nextToSurvey;

    World(WorldSpec spec, TrackerOptions options, Suite suite, InstantSource calendar, RandomGenerator random) {
        this.spec = spec;
        introductions = new Introductions(random, work);
        relays = new RelayPool(this, introductions, options, new SplittableRandom(random.nextLong()));
        resumption = new Resumption(this, introductions);
        groups = new Groups(this, introductions);
        observers = new Observers(this, introductions);
        broadcasts = new Broadcasts(players, introductions, suite, calendar, random);
        layOut();
    }

    WorldSpec spec() {
        return spec;
    }

    ChannelMasks channels() {
        return channels;
    }

    /** Whether blocks matter even to players who share no address. */
    boolean needsBlocks() {
        return channels.personal != 0 || broadcasts.isAwake();
    }

    int contacts() {
        return introductions.contacts();
    }

    List<Player> players() {
        return players;
    }

    Collection<Player> playersFrom(String id) {
        return byId.tailMap(id, true).values();
    }

    @Nullable
    Player player(String id) {
        return byId.get(id);
    }

    @Nullable
    Player member(int member) {
        return byMember.get(member);
    }

    long region(double coordinate, long now) {
        return space.region(coordinate, now);
    }

    void change(WorldSpec changed, long now) {
        spec = changed;
        layOut();
        for (Player player : players) {
            player.level = 0;
            player.surveyAt = now;
            player.privacy.follow(spec.sharing());
            relays.lend(player, player.spareBytesPerSecond);
            grants.review(player, now);
            groups.bind(player, now);
            player.reconsiderPairs();
        }
    }

    void add(Player player) {
        player.slot = players.size();
        players.add(player);
        byId.put(player.id, player);
        byMember.put(player.member, player);
        player.rights = grants.of(player);
        if (player.observer) {
            observers.add(player);
        }
    }

    void remove(Player player, long now) {
        broadcasts.remove(player, now);
        List.copyOf(player.contacts.values()).forEach(contact -> introductions.part(contact, true, now));
        relays.lend(player, 0);
        observers.remove(player);
        leashes.left(player, now);
        space.remove(player);
        Player last = players.get(players.size() - 1);
        last.slot = player.slot;
        players.set(last.slot, last);
        players.remove(players.size() - 1);
        byId.remove(player.id);
        byMember.remove(player.member);
    }

    void revoke(String player, long atMillis) {
        long latest = Math.max(atMillis, Objects.requireNonNullElse(ejectedAtMillis.remove(player), 0L));
        ejectedAtMillis.put(player, latest);
        Iterator<Long> oldestFirst = ejectedAtMillis.values().iterator();
        while (oldestFirst.next() < latest - Tuning.EJECTION_MEMORY.toMillis()) {
            oldestFirst.remove();
        }
    }

    boolean revoked(String player, long issuedAtMillis) {
        return issuedAtMillis <= ejectedAtMillis.getOrDefault(player, -1L);
    }

    void announceTeleport(String id, Point destination, long now) {
        Player player = player(id);
        if (spec.maxSpeed() > 0) {
            (player == null ? leashes.awaiting(id) : leashes.of(player)).announce(destination, now);
        }
    }

    void move(Player player, Motion claim, long now) {
        boolean leashed = spec.maxSpeed() > 0 && !player.server();
        player.leash = leashed ? leashes.of(player) : null;
        player.presence = Player.Presence.PRESENT;
        player.trajectory.report(
                player.leash == null ? claim : player.leash.restrain(claim, spec.maxSpeed(), now), now);
        if (player.observer) {
            return;
        }
        space.put(player, now);
        if (!player.crowded) {
            player.surveyAt = now;
            if (work.available(players.size(), now)) {
                survey.of(player, ++surveys, now);
            }
        }
    }

    void stepOut(Player player, long now) {
        player.presence = Player.Presence.ABSENT;
        if (player.leash != null) {
            player.leash.leave(now);
        }
        space.remove(player);
        survey.of(player, ++surveys, now);
    }

    void sweep(Player player, long now) {
        if (player.presence == Player.Presence.UNKNOWN && now - player.arrivedAt >= Tuning.SILENCE_NANOS) {
            stepOut(player, now);
        }
        if (player.lacksMates) {
            groups.bind(player, now);
        }
        broadcasts.review(player, now);
        introductions.sweep(player, now);
    }

    /** Lists neighbours side by side, so that a part of a tick finds them in the processor's cache. */
    void sortByPlace() {
        players.sort(Comparator.comparingLong(Space::placeOf));
        for (int slot = 0; slot < players.size(); slot++) {
            players.get(slot).slot = slot;
        }
    }

    /** Carries the part's players forward, and then surveys those who are due, in turn, for as long as the budget lasts. */
    void tick(TickPart part, long now) {
        if (part.isFirst()) {
            lastTickBeganAt = tickBeganAt;
            tickBeganAt = now;
        }
        int from = part.from(players.size());
        int until = part.until(players.size());
        for (int slot = from; slot < until; slot++) {
            Player player = players.get(slot);
            Motion unreached = player.leash == null ? null : player.leash.unreached();
            if (unreached != null) {
                move(player, unreached, now);
            } else if (player.visible() && player.trajectory.movedSince(lastTickBeganAt)) {
                space.put(player, now);
            }
        }
        if (part.isFirst()) {
            observers.tick(now);
            broadcasts.tick(now);
        }
        for (int turns = until - from; turns > 0 && work.available(players.size(), now); turns--) {
            nextToSurvey = (nextToSurvey + 1) % players.size();
            Player player = players.get(nextToSurvey);
            if (player.visible() && now >= player.surveyAt) {
                survey.of(player, ++surveys, now);
            } else if (now >= player.crossingAt) {
                survey.ofCrossings(player, now);
            }
        }
    }

    private void layOut() {
        channels = new ChannelMasks(spec.channels());
        Ranges ranges = new Ranges(spec.channels());
        space = new Space(ranges.reach(), players);
        survey = new Survey(
                byMember, ranges, new Gradient(spec.channels(), ranges.widest()), space, introductions, work);
    }
}
