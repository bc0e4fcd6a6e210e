package io.kith.agent.room;

import com.google.protobuf.ByteString;
import io.kith.protocol.Endpoints;
import io.kith.protocol.address.Scope;
import io.kith.protocol.rpc.Endpoint;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Which of the addresses in a roll this member may probe. They are others' word, so the narrow ones need a reason. */
final class Addresses {
    private Addresses() {}

    /** A private address is for those on a private network or behind the same router; loopback, for those on it. */
    static List<Endpoint> toProbe(Endpoint seen, Profile other, Endpoint ownSeen, Profile own) {
        Optional<ByteString> router = router(ownSeen, own);
        boolean local = router.isEmpty() || Scope.of(seen) == Scope.PRIVATE || router.equals(router(seen, other));
        boolean loopback =
                isLoopback(ownSeen) || own.card().getAddressesList().stream().anyMatch(Addresses::isLoopback);
        return all(seen, other)
                .filter(address -> !own.card().getAddressesList().contains(address))
                .filter(address -> switch (Scope.of(address)) {
                    case PUBLIC -> true;
                    case PRIVATE -> local;
                    case UNFIT -> loopback && isLoopback(address);
                })
                .toList();
    }

    static Stream<Endpoint> all(Endpoint seen, Profile profile) {
        return Stream.concat(Stream.of(seen), profile.card().getAddressesList().stream())
                .filter(Papers::isAddress)
                .distinct();
    }

    /** Without any unknown fields, which would otherwise ride in every roll. */
    static Endpoint bare(Endpoint endpoint) {
        return Endpoints.of(Endpoints.address(endpoint));
    }

    /** The public IPv4 address, which those behind one router share. */
    private static Optional<ByteString> router(Endpoint seen, Profile profile) {
        return all(seen, profile)
                .limit(seen.getPort() == 0 ? RoomLimits.OWN_ADDRESSES : 1)
                .filter(address -> address.getIp().size() == 4 && Scope.of(address) == Scope.PUBLIC)
                .map(Endpoint::getIp)
                .findFirst();
    }

    private static boolean isLoopback(Endpoint endpoint) {
        return Papers.isAddress(endpoint)
                && Endpoints.address(endpoint).getAddress().isLoopbackAddress();
    }
}
