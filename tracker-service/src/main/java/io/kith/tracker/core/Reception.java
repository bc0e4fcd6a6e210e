package io.kith.tracker.core;

import io.kith.protocol.Limits;
import io.kith.protocol.rpc.ChannelSpec;
import io.kith.protocol.rpc.FromAgent;
import io.kith.protocol.rpc.Hello;
import io.kith.protocol.rpc.Refusal;
import io.kith.protocol.rpc.Sharing;
import io.kith.protocol.rpc.Terms;
import io.kith.protocol.rpc.TokenClaims;
import io.kith.protocol.rpc.Welcome;
import io.kith.protocol.ticket.Notary;
import io.kith.protocol.ticket.RefusedException;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** Lets players in and out: checks hellos, knows which stream is whose, and issues tokens. */
final class Reception {
    private static final int PUBLIC_KEY_BYTES = 32;
    private static final int LONGEST_SALT_BYTES = 64;
    private static final String REPLACED = "The same player has joined again";

    private final Map<String, World> worlds;
    private final Gateways gateways;
    private final PostRoom post;
    private final TrackerOptions options;
    private final Notary notary;
    private final InstantSource calendar;
    private final RandomGenerator random;
    private final Map<AgentLink, Player> streams = new HashMap<>();

    Reception(
            Map<String, World> worlds,
            Gateways gateways,
            PostRoom post,
            TrackerOptions options,
            Notary notary,
            InstantSource calendar,
            RandomGenerator random) {
        this.worlds = worlds;
        this.gateways = gateways;
        this.post = post;
        this.options = options;
        this.notary = notary;
        this.calendar = calendar;
        this.random = random;
    }

    @Nullable
    Player playerOn(AgentLink link) {
        return streams.get(link);
    }

    /** A refusal changes nothing. */
    Player greet(AgentLink link, FromAgent first, long now) throws RefusedException {
        Credential credential = Credential.check(first, notary, calendar.instant());
        Hello hello = first.getHello();
        checkForm(hello);
        World world = worldFor(credential);
        Player known = world.player(credential.player());
        boolean returning = known != null && known.member == credential.member();
        Player player =
                known != null && returning ? takeBack(known, hello) : takeIn(world, known, credential, hello, now);

        player.link = link;
        streams.put(link, player);
        player.outbox.discard();
        player.privacy.choose(
                player.server() ? Sharing.SHARING_NOBODY : hello.getSharing(),
                world.spec().sharing());
        world.relays.lend(player, player.spareBytesPerSecond);
        welcome(player, now);
        if (returning) {
            world.resumption.catchUp(player, hello.getHeldList(), now);
            player.reconsiderPairs();
        } else {
            world.resumption.adopt(player, credential.resumes() ? hello.getHeldList() : List.of(), now);
        }
        world.groups.bind(player, now);
        if (credential.resumes()) {
            player.seating.holds(hello.getGatewaySalt());
            player.outbox.urgent().setWatched(player.watched);
        }
        player.coordinate = first.hasCoordinate() ? first.getCoordinate() : player.coordinate;
        gateways.usher.seat(player, now);
        world.broadcasts.welcome(player);
        return player;
    }

    void welcome(Player player, long now) {
        WorldSpec world = player.world.spec();
        player.outbox
                .urgent()
                .setWelcome(Welcome.newBuilder()
                        .setMember(player.member)
                        .setWorld(world.name())
                        .setPlayer(player.id)
                        .setToken(token(player, now))
                        .addAllChannels(world.channels())
                        .setLedger(options.ledger())
                        .setSocialGraph(options.socialGraph())
                        .setEpoch(world.epoch()));
        if (player.restricted()) {
            player.outbox.urgent().setRights(player.rights);
        }
    }

    void renewIfDue(Player player, long now) {
        if (now >= player.renewAt) {
            player.outbox.urgent().setRenewedToken(token(player, now));
        }
    }

    void disconnected(AgentLink link) {
        Player player = streams.remove(link);
        if (player != null) {
            player.link = null;
        }
    }

    /** Ends the player's stream, if it has one, and leaves it in its place. */
    void hangUp(Player player, Refusal refusal, String cause) {
        AgentLink link = player.link;
        if (link != null) {
            disconnected(link);
            link.end(refusal, cause);
        }
    }

    void dismiss(Player player, Refusal refusal, String cause, long now) {
        hangUp(player, refusal, cause);
        player.gone = true;
        gateways.usher.release(player);
        player.world.remove(player, now);
    }

    private World worldFor(Credential credential) throws RefusedException {
        World world = worlds.get(credential.world());
        if (world == null || credential.sinceMillis() < world.spec().createdAtMillis()) {
            throw credential.noSuchWorld();
        }
        if (world.revoked(credential.player(), credential.sinceMillis())) {
            throw new RefusedException(Refusal.REFUSAL_EJECTED, "The player was ejected, and needs a new ticket");
        }
        return world;
    }

    private Player takeBack(Player player, Hello hello) throws RefusedException {
        if (!player.publicKey.equals(hello.getPublicKey())) {
            throw new RefusedException(Refusal.REFUSAL_MALFORMED, "A join must resume with the key that it began with");
        }
        hangUp(player, Refusal.REFUSAL_UNSPECIFIED, "The agent has resumed on another stream");
        return player;
    }

    private Player takeIn(World world, @Nullable Player known, Credential credential, Hello hello, long now)
            throws RefusedException {
        boolean outdated = known != null && known.joinedAtMillis >= credential.sinceMillis();
        if (credential.resumes() && (outdated || world.member(credential.member()) != null)) {
            throw new RefusedException(Refusal.REFUSAL_REPLACED, REPLACED);
        }
        if (known == null && world.players().size() >= Limits.WORLD_PLAYERS) {
            throw new RefusedException(
                    Refusal.REFUSAL_WORLD_FULL, "The world is at its limit of " + Limits.WORLD_PLAYERS + " players");
        }
        boolean newObserver = credential.terms().getObserverRadius() > 0 && (known == null || !known.observer);
        if (newObserver && world.observers.count() >= Tuning.OBSERVERS) {
            throw new RefusedException(
                    Refusal.REFUSAL_WORLD_FULL, "The world is at its limit of " + Tuning.OBSERVERS + " observers");
        }
        int member = credential.member();
        long joinedAtMillis = credential.sinceMillis();
        if (!credential.resumes()) {
            while (member == 0 || world.member(member) != null) {
                member = random.nextInt();
            }
            // Whatever the clocks say, a join comes after its ticket and after the join that it replaces.
            joinedAtMillis =
                    Math.max(Math.max(joinedAtMillis, calendar.millis()), known == null ? 0 : known.joinedAtMillis + 1);
        }
        if (known != null) {
            dismiss(known, Refusal.REFUSAL_REPLACED, REPLACED, now);
        }
        Player player = new Player(
                world, credential.player(), member, joinedAtMillis, hello.getPublicKey(), credential.terms(), post);
        player.presence = credential.resumes() ? Player.Presence.UNKNOWN : Player.Presence.ABSENT;
        player.arrivedAt = now;
        player.admittedByMillis = credential.sinceMillis();
        world.add(player);
        return player;
    }

    private String token(Player player, long now) {
        int[] rates = new int[Limits.CHANNELS];
        int count = 0;
        for (ChannelSpec channel : player.world.spec().channels()) {
            rates[channel.getNumber()] = channel.getMaxBytesPerSecond();
            count = Math.max(count, channel.getNumber() + 1);
        }
        player.renewAt = now + Tuning.TOKEN_RENEWAL_NANOS;
        TokenClaims.Builder claims = player.join();
        if (!player.terms.equals(Terms.getDefaultInstance())) {
            claims.setTerms(player.terms);
        }
        return notary.token(claims.setExpiresAtMillis(calendar.millis() + Tuning.TOKEN_LIFE.toMillis())
                .addAllMaxBytesPerSecond(IntArrayList.wrap(rates, count))
                .build());
    }

    private static void checkForm(Hello hello) throws RefusedException {
        if (hello.getPublicKey().size() != PUBLIC_KEY_BYTES) {
            throw new RefusedException(Refusal.REFUSAL_MALFORMED, "A public key has " + PUBLIC_KEY_BYTES + " bytes");
        }
        if (hello.getHeldCount() > Limits.CONTACTS) {
            throw new RefusedException(
                    Refusal.REFUSAL_MALFORMED, "An agent holds at most " + Limits.CONTACTS + " contacts");
        }
        if (hello.getGatewaySalt().size() > LONGEST_SALT_BYTES
                || hello.getHeldList().stream().anyMatch(held -> held.getSalt().size() > LONGEST_SALT_BYTES)) {
            throw new RefusedException(
                    Refusal.REFUSAL_MALFORMED, "A salt has at most " + LONGEST_SALT_BYTES + " bytes");
        }
    }
}
