package io.kith.simulator.platform;

import static io.kith.protocol.time.Nanos.seconds;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import io.kith.protocol.Endpoints;
import io.kith.protocol.rpc.Endpoint;
import io.kith.protocol.rpc.FromAgent;
import io.kith.protocol.rpc.OwnAddresses;
import io.kith.simulator.network.Families;
import io.kith.simulator.network.Nat;
import io.kith.simulator.network.Router;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A modified client names addresses that are not its own. The tests watch where its neighbours send. */
class ProbedAddressesTest {
    private static final Endpoint PUBLIC = endpoint("cb007101");
    private static final Endpoint PRIVATE = endpoint("0a000001");

    private final Playground world = new Playground();
    private final Router home = world.network.addRouter(Nat.HOME);
    private final Gamer mallory = world.join("mallory", 1000).at(0);
    private final Gamer sister = world.join("sister", 1000).at(1).streaming();
    private final Gamer stranger = world.join("stranger", 1000).at(2).streaming();
    private final Set<Endpoint> sisterSentTo = new HashSet<>();
    private final Set<Endpoint> strangerSentTo = new HashSet<>();

    ProbedAddressesTest() {
        world.platform.addIpv6();
        mallory.peer.host().moveTo(home, Families.BOTH);
        sister.peer.host().moveTo(home, Families.BOTH);
        mallory.peer.reconnect();
        sister.peer.reconnect();
        stranger.peer.host().speak(Families.BOTH);
        sister.peer.host().onSend(to -> sisterSentTo.add(Endpoints.of(to)));
        stranger.peer.host().onSend(to -> strangerSentTo.add(Endpoints.of(to)));
        // With no path that works, they go on to try whatever they are told.
        world.partition(mallory, sister);
        world.partition(mallory, stranger);
        world.advance(seconds(2));
    }

    /** Each row has one kind of IPv4 address, and its counterpart in IPv6. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "7f000001 00000000000000000000000000000001",
                "a9fe0101 fe800000000000000000000000000001",
                "e0000001 ff020000000000000000000000000001",
                "00000000 00000000000000000000000000000000",
                "ffffffff 01000000000000000000000000000001"
            })
    void specialAddressesAreNeverProbedHoweverTheyAreSpelled(String row) {
        String[] pair = row.split(" ");
        Stream<String> wrapped = Stream.of(
                        "00000000000000000000ffff%s",
                        "000000000000000000000000%s",
                        "0064ff9b0000000000000000%s",
                        "2002%s00000000000000000001",
                        "20010000%s0000000000000001")
                .map(form -> form.formatted(pair[0]));
        Set<Endpoint> known = new HashSet<>(sisterSentTo);
        known.addAll(strangerSentTo);

        offer(Stream.concat(Stream.concat(Stream.of(pair), wrapped).map(hex -> endpoint(hex)), Stream.of(PUBLIC))
                .toList());

        for (Set<Endpoint> sentTo : List.of(sisterSentTo, strangerSentTo)) {
            assertThat(sentTo).filteredOn(to -> !known.contains(to)).containsExactly(PUBLIC);
        }
    }

    @Test
    void aPrivateAddressIsProbedOnlyFromBehindTheSameRouter() {
        offer(List.of(PRIVATE, PUBLIC));

        assertThat(sisterSentTo).contains(PRIVATE, PUBLIC);
        assertThat(strangerSentTo).contains(PUBLIC).doesNotContain(PRIVATE);
    }

    private void offer(List<Endpoint> addresses) {
        mallory.peer.report(FromAgent.newBuilder()
                .setOwnAddresses(OwnAddresses.newBuilder().addAllAddresses(addresses))
                .build());
        world.advance(seconds(5));
    }

    private static Endpoint endpoint(String hex) {
        return Endpoint.newBuilder()
                .setIp(ByteString.fromHex(hex))
                .setPort(4000)
                .build();
    }
}
