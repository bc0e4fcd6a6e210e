package io.kith.protocol.address;

import com.google.protobuf.ByteString;
import io.kith.protocol.rpc.Endpoint;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The addresses at which one player may be reached: the one at which it answered a challenge, and those that it names
 * itself. Only the first is proof of where it is, so only that decides who shares its network.
 */
public final class Candidates {
    /** The most addresses that a player may name. */
    public static final int MOST_OFFERED = 8;

    /** Of a player that has not been seen, or that no datagram reaches. */
    public static final Candidates NONE = new Candidates(ByteString.EMPTY, Scope.PUBLIC, List.of());

    private final ByteString seenIp;
    private final Scope seenScope;
    private final List<Endpoint> all;
    private final List<Endpoint> seenAndPublic;
    private final List<Endpoint> onlyPublic;

    private Candidates(ByteString seenIp, Scope seenScope, List<Endpoint> all) {
        this.seenIp = seenIp;
        this.seenScope = seenScope;
        this.all = all;
        this.onlyPublic = part(all.stream().filter(address -> Scope.of(address) == Scope.PUBLIC), all);
        this.seenAndPublic =
                part(Stream.concat(all.stream().limit(1), onlyPublic.stream()).distinct(), all);
    }

    /** A tracker holds these for every player, and mostly the part is the whole. */
    private static List<Endpoint> part(Stream<Endpoint> some, List<Endpoint> all) {
        List<Endpoint> part = some.toList();
        return part.equals(all) ? all : List.copyOf(part);
    }

    /**
     * Leaves out the offers that no other player may probe.
     *
     * @param seen where the introducer, or a gateway that it trusts, has heard the player
     * @param offered the player's own word. Unfit addresses are left out, as are any beyond {@link #MOST_OFFERED}
     */
    public static Candidates of(Endpoint seen, List<Endpoint> offered) {
        Stream<Endpoint> fit = offered.stream()
                .limit(MOST_OFFERED)
                .filter(address -> Scope.of(address) != Scope.UNFIT)
                // Unknown fields would otherwise carry a player's bytes to all of its neighbours.
                .map(address -> Endpoint.newBuilder()
                        .setIp(address.getIp())
                        .setPort(address.getPort())
                        .build());
        return new Candidates(
                seen.getIp(),
                Scope.of(seen),
                Stream.concat(Stream.of(seen), fit).distinct().toList());
    }

    /**
     * What {@code viewer} may probe. A player that was seen at a private or loopback address is on the introducer's own
     * network or machine, where that address means something only to others who were seen as close.
     */
    public List<Endpoint> shownTo(Candidates viewer) {
        if (seenIp.equals(viewer.seenIp)) {
            return all;
        }
        return viewer.seenScope.compareTo(seenScope) >= 0 ? seenAndPublic : onlyPublic;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Candidates candidates && all.equals(candidates.all);
    }

    @Override
    public int hashCode() {
        return all.hashCode();
    }
}
