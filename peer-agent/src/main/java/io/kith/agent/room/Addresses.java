package io.kith.agent.room;

import io.kith.protocol.Endpoints;
import io.kith.protocol.address.Scope;
import io.kith.protocol.rpc.Endpoint;
import java.util.List;
import java.util.stream.Stream;

/** Which of the addresses in a roll this member may probe. They are others' word, so the narrow ones need a reason. */
final class Addresses {
    private Addresses() {}

    /** A private address is for those on a private network or behind the same router; loopback, for those on it. */
    static List<Endpoint> toProbe(Endpoint seen, Profile other, Endpoint ownSeen, Profile own) {
        boolean local = Scope.of(ownSeen) != Scope.PUBLIC || ownSeen.getIp().equals(seen.getIp());
        boolean loopback =
                isLoopback(ownSeen) || own.card().getAddressesList().stream().anyMatch(Addresses::isLoopback);
        return all(seen, other)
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

    private static boolean isLoopback(Endpoint endpoint) {
        return Papers.isAddress(endpoint)
                && Endpoints.address(endpoint).getAddress().isLoopbackAddress();
    }
}
