package io.kith.tracker.core;

import io.kith.protocol.Limits;
import io.kith.protocol.rpc.ChannelSpec;
import io.kith.protocol.rpc.Detour;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads a tracker's state for operators, on the thread that owns it. Every answer is bounded in size. */
public final class Inspector {
    /** Bounds the ids in one answer, and so its size, to a few megabytes however long they are. */
    private static final int MOST_CHARACTERS = 500_000;

    private static final int CHARACTERS_AROUND_AN_ID = 4;

    private record Path(String name, int relay) {
        static final Path UNKNOWN = new Path("unknown", 0);
        static final Path DIRECT = new Path("direct", 0);
    }

    /**
     * Players in the order of their ids.
     *
     * @param more whether others follow
     */
    public record Listing(WorldCensus census, List<PlayerView> players, boolean more) {}

    private final Map<String, World> worlds;
    private final Gateways gateways;

    Inspector(Map<String, World> worlds, Gateways gateways) {
        this.worlds = worlds;
        this.gateways = gateways;
    }

    public boolean serves(String world) {
        return worlds.containsKey(world);
    }

    public int gateways() {
        return gateways.count();
    }

    public List<WorldCensus> censuses(long now) {
        return worlds.values().stream().map(world -> census(world, now)).toList();
    }

    /** Up to {@code limit} players, from the id {@code from} on. Empty if the world is not served here. */
    public Optional<Listing> list(String name, String from, int limit, long now) {
        World world = worlds.get(name);
        if (world == null) {
            return Optional.empty();
        }
        List<PlayerView> views = new ArrayList<>();
        Iterator<Player> players = world.playersFrom(from).iterator();
        for (int characters = 0; players.hasNext() && views.size() < limit && characters < MOST_CHARACTERS; ) {
            PlayerView view = view(players.next(), now);
            views.add(view);
            characters += characters(view.receivers());
            for (PlayerView.Delivery delivery : view.deliveries()) {
                characters += characters(delivery.receivers()) + Limits.ID_CHARACTERS;
            }
        }
        return Optional.of(new Listing(census(world, now), views, players.hasNext()));
    }

    /** Has the world's agents report their paths for the next few seconds. */
    public void watch(String name, long now) {
        World world = worlds.get(name);
        if (world != null) {
            world.watchedUntil = now + Tuning.WATCH_NANOS;
        }
    }

    private static WorldCensus census(World world, long now) {
        int unlocated = 0;
        long leases = 0;
        for (Player player : world.players()) {
            leases += player.leases;
            if (!player.reachability.located() && now - player.arrivedAt >= Tuning.UNLOCATED_NANOS) {
                unlocated++;
            }
        }
        WorldSpec spec = world.spec();
        return new WorldCensus(
                spec.name(), spec.epoch(), world.players().size(), unlocated, leases, world.traffic.bytes());
    }

    private static PlayerView view(Player player, long now) {
        PlayerView.Position position = null;
        PlayerView.Region region = null;
        if (player.present()) {
            Trajectory at = player.trajectory;
            World world = player.world;
            position = new PlayerView.Position(at.x(now), at.y(now), at.z(now));
            region = new PlayerView.Region(
                    world.region(position.x(), now), world.region(position.y(), now), world.region(position.z(), now));
        }
        List<Contact> receivers = player.contacts.values().stream()
                .filter(contact -> contact.mirror != null && heard(contact) != 0)
                .sorted(Comparator.comparing(Inspector::id))
                .toList();
        return new PlayerView(
                player.id,
                player.observer ? "observer" : player.server() ? "server" : "player",
                player.observer ? player.terms.getObserverRadius() : null,
                player.link != null,
                player.reachability.located(),
                position,
                region,
                player.spareBytesPerSecond,
                player.leases,
                receivers.stream().map(Inspector::id).toList(),
                player.world.spec().channels().stream()
                        .flatMap(channel -> deliveries(player, channel, receivers))
                        .toList());
    }

    private static Stream<PlayerView.Delivery> deliveries(Player source, ChannelSpec channel, List<Contact> receivers) {
        Map<Integer, Path> detoured = new HashMap<>();
        for (Detour detour : Objects.requireNonNullElse(source.detours, List.<Detour>of())) {
            if (detour.getChannel() == channel.getNumber()) {
                Path path = new Path(detour.getRelay() == 0 ? "gateway" : "relayed", detour.getRelay());
                detour.getReceiversList().forEach(member -> detoured.put(member, path));
            }
        }
        Map<Path, List<String>> byPath = new LinkedHashMap<>();
        for (Contact receiver : receivers) {
            if ((heard(receiver) >> channel.getNumber() & 1) != 0) {
                // A receiver may be newer than the source's last report.
                boolean mayBeDirect = source.detours != null
                        && (receiver.mirror == null || source.privacy.allows(receiver.mirror.owner.privacy));
                Path path = detoured.getOrDefault(receiver.member, mayBeDirect ? Path.DIRECT : Path.UNKNOWN);
                byPath.computeIfAbsent(path, unused -> new ArrayList<>()).add(id(receiver));
            }
        }
        return byPath.entrySet().stream().map(entry -> {
            Player relay = source.world.member(entry.getKey().relay);
            return new PlayerView.Delivery(
                    channel.getName(), entry.getKey().name, relay == null ? null : relay.id, entry.getValue());
        });
    }

    /** The owner's streams that the other is sent. */
    private static int heard(Contact contact) {
        Hearing hearing = Hearing.between(contact, Objects.requireNonNull(contact.mirror).owner);
        return hearing.audience() & ~hearing.deaf() & ~contact.owner.rights.getMayNotPublish();
    }

    private static String id(Contact contact) {
        return Objects.requireNonNull(contact.mirror).owner.id;
    }

    private static int characters(List<String> ids) {
        return ids.stream()
                .mapToInt(id -> id.length() + CHARACTERS_AROUND_AN_ID)
                .sum();
    }
}
