package io.kith.tracker.core;

import com.google.protobuf.ByteString;
import io.kith.protocol.crypto.StandardSuite;
import io.kith.protocol.crypto.Suite;
import io.kith.protocol.rpc.Circles;
import io.kith.protocol.rpc.FromAgent;
import io.kith.protocol.rpc.FromGateway;
import io.kith.protocol.rpc.Grant;
import io.kith.protocol.rpc.Refusal;
import io.kith.protocol.rpc.Superseded;
import io.kith.protocol.ticket.Notary;
import io.kith.protocol.ticket.RefusedException;
import java.time.InstantSource;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;

/**
 * A whole tracker, without its sockets and its database. Messages and the time go in; whatever they cause has gone out
 * through the links, as at most one message for each agent, by the time that the call returns.
 *
 * <p>One thread makes every call, and calls {@link #tick} every 50 to 100 ms.
 */
public final class TrackerCore {
    private final Map<String, World> worlds = new LinkedHashMap<>();
    private final Gateways gateways = new Gateways(worlds);
    private final TrackerOptions options;
    private final Suite suite;
    private final InstantSource calendar;
    private final RandomGenerator random;
    private final Consumer<CircleQuestion> socialGraph;
    private final PostRoom post;
    private final Reception reception;
    private final Steward steward;
    private final Inspector inspector = new Inspector(worlds, gateways);
    private final Rounds rounds;

    /**
     * @param calendar dates tickets, tokens and events, and nothing else
     * @param random draws member numbers and salts, so outside a simulation it must be a secure one
     * @param socialGraph takes questions, whose answers come back later through {@link #circles}
     */
    public TrackerCore(
            TrackerOptions options,
            Notary notary,
            InstantSource calendar,
            RandomGenerator random,
            Consumer<CircleQuestion> socialGraph) {
        this(options, new StandardSuite(), notary, calendar, random, socialGraph);
    }

    /** With the suite that the agents use, where that is not the standard one. */
    public TrackerCore(
            TrackerOptions options,
            Suite suite,
            Notary notary,
            InstantSource calendar,
            RandomGenerator random,
            Consumer<CircleQuestion> socialGraph) {
        this.suite = suite;
        this.calendar = calendar;
        this.options = options;
        this.random = random;
        this.socialGraph = socialGraph;
        this.post = new PostRoom(notary);
        this.reception = new Reception(worlds, gateways, post, options, notary, calendar, random);
        this.steward = new Steward(reception, gateways.usher);
        this.rounds = new Rounds(worlds.values(), gateways, reception, steward);
    }

    public Inspector inspector() {
        return inspector;
    }

    /** Starts to serve a world, or changes one that is being served. */
    public void putWorld(WorldSpec spec, long now) {
        World world = worlds.get(spec.name());
        if (world != null && world.spec().createdAtMillis() != spec.createdAtMillis()) {
            deleteWorld(spec.name(), now);
            world = null;
        }
        if (world == null) {
            worlds.put(spec.name(), new World(spec, options, suite, calendar, random));
        } else if (!world.spec().equals(spec)) {
            world.change(spec, now);
            world.players().forEach(player -> reception.welcome(player, now));
            World changed = world;
            gateways.forEach(gateway -> gateway.rulesChanged(changed));
            dispatch(now);
        }
    }

    /** Sends the world's players away for good. */
    public void deleteWorld(String name, long now) {
        World world = worlds.remove(name);
        if (world != null) {
            for (Player player : world.players()) {
                reception.hangUp(player, Refusal.REFUSAL_NO_SUCH_WORLD, "The world was deleted");
            }
            gateways.forEach(gateway -> gateway.close(world));
            dispatch(now);
        }
    }

    /** Stops serving a world that lives on. Its agents lose nothing but their streams, and resume elsewhere. */
    public void handOver(String name) {
        World world = worlds.remove(name);
        if (world != null) {
            for (Player player : world.players()) {
                reception.hangUp(player, Refusal.REFUSAL_UNSPECIFIED, "The world has moved to another tracker");
            }
            gateways.forEach(gateway -> gateway.abandon(world));
        }
    }

    /**
     * Revokes the player's tickets and joins that date from {@code atMillis} or before. Returns the date up to which they
     * are revoked, which is later if one of those tickets has been redeemed since.
     */
    public long eject(String worldName, String id, long atMillis, long now) {
        World world = worlds.get(worldName);
        if (world == null) {
            return atMillis;
        }
        long throughMillis = atMillis;
        Player player = world.player(id);
        if (player != null && player.admittedByMillis <= atMillis) {
            throughMillis = Math.max(atMillis, player.joinedAtMillis);
            // A dense crowd hears of other departures only with its next news.
            player.reconsiderPairs();
            reception.dismiss(player, Refusal.REFUSAL_EJECTED, "The player was ejected", now);
            dispatch(now);
        }
        if (world.player(id) == null) {
            world.broadcasts.revoke(id);
            dispatch(now);
        }
        world.revoke(id, throughMillis);
        return throughMillis;
    }

    /** Replaces the groups that a player is in, whether or not it has joined. */
    public void setGroups(String world, String player, Set<String> groups, long now) {
        amend(world, served -> served.groups.set(player, groups, now), now);
    }

    /** Each list that the grant has takes the place of that in the player's tickets, until the next call. */
    public void setGrant(String world, String player, Grant grant, long now) {
        amend(world, served -> served.grants.override(player, grant, now), now);
    }

    /** Lets a player appear at a place once, however far away that is. */
    public void announceTeleport(String world, String player, Point destination, long now) {
        amend(world, served -> served.announceTeleport(player, destination, now), now);
    }

    /** Sends the backend's event to all of a world that is served here. False if the backend is over its rate. */
    public boolean announce(String worldName, ByteString payload, long now) {
        boolean sent = Objects.requireNonNull(worlds.get(worldName)).broadcasts.announce(payload, now);
        dispatch(now);
        return sent;
    }

    /** A link that the core has not met is a new stream. Nothing may come from a link after its end. */
    public void fromAgent(AgentLink link, FromAgent message, long now) {
        Player player = reception.playerOn(link);
        try {
            if (message.hasMotion()) {
                Trajectory.check(message.getMotion());
            }
            Reachability.check(message.getOwnAddresses());
            if (player == null) {
                player = reception.greet(link, message, now);
            }
            steward.apply(player, message, now);
        } catch (RefusedException refused) {
            String cause = String.valueOf(refused.getMessage());
            if (player == null) {
                link.end(refused.refusal(), cause);
            } else {
                reception.dismiss(player, refused.refusal(), cause, now);
            }
        }
        dispatch(now);
    }

    /** The player keeps its place for a while, so that it can resume. */
    public void agentDisconnected(AgentLink link) {
        reception.disconnected(link);
    }

    public void fromGateway(GatewayLink link, FromGateway message, long now) {
        for (Superseded superseded : message.getSupersededList()) {
            World world = worlds.get(superseded.getWorld());
            if (world != null && world.spec().epoch() < superseded.getEpoch()) {
                handOver(superseded.getWorld());
            }
        }
        gateways.handle(link, message, now);
        dispatch(now);
    }

    public void gatewayDisconnected(GatewayLink link, long now) {
        gateways.disconnected(link, now);
        dispatch(now);
    }

    public void circles(CircleQuestion question, Circles answer, long now) {
        for (int i = 0; i < question.players.size(); i++) {
            Player player = question.players.get(i);
            if (i >= answer.getCirclesCount()) {
                player.privacy.askAgain();
            } else if (!player.gone && !answer.getCircles(i).getUnchanged()) {
                player.privacy.learn(question.request().getQueries(i), answer.getCircles(i));
                player.reconsiderPairs();
            }
        }
        dispatch(now);
    }

    public void tick(long now) {
        tick(TickPart.WHOLE, now);
    }

    /** For a driver whose ticks take time. It ticks each part in order, and may make other calls between them. */
    public TickPart firstTickPart() {
        return rounds.firstPart();
    }

    public void tick(TickPart part, long now) {
        rounds.tick(part, now);
        dispatch(now);
        if (part.isLast()) {
            rounds.takeQuestions().forEach(socialGraph);
        }
    }

    private void amend(String name, Consumer<World> change, long now) {
        World world = worlds.get(name);
        if (world != null) {
            change.accept(world);
            dispatch(now);
        }
    }

    private void dispatch(long now) {
        post.dispatch(now);
        gateways.forEach(gateway -> gateway.dispatch(now));
    }
}
