package io.kith.protocol.address;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import com.google.protobuf.UnknownFieldSet;
import io.kith.protocol.Endpoints;
import io.kith.protocol.rpc.Endpoint;
import java.net.InetSocketAddress;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CandidatesTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "0.0.0.0",
                "0.1.2.3",
                "127.0.0.1",
                "127.255.255.254",
                "169.254.0.1",
                "192.0.0.4",
                "192.88.99.1",
                "224.0.0.1",
                "239.255.255.250",
                "240.0.0.1",
                "255.255.255.255",
                "::",
                "::1",
                "fe80::1",
                "febf::1",
                "fec0::1",
                "ff02::1",
                "100::1",
                "::ffff:7f00:1",
                "::ffff:a00:1",
                "::7f00:1",
                "::ffff:0:7f00:1",
                "64:ff9b::7f00:1",
                "64:ff9b:1::a9fe:1",
                "2002:7f00:1::1",
                "2001:0:c000:201::80ff:fffe",
                "2001:1ff::1",
                "5f00::1"
            })
    void specialAddressesAreUnfitInEverySpelling(String ip) {
        assertThat(Scope.of(at(ip))).isEqualTo(Scope.UNFIT);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "10.0.0.1",
                "10.255.255.254",
                "100.64.0.1",
                "100.127.255.254",
                "172.16.0.1",
                "172.31.255.254",
                "192.168.1.1",
                "fc00::1",
                "fdff::1"
            })
    void homesAndCarriersUsePrivateAddresses(String ip) {
        assertThat(Scope.of(at(ip))).isEqualTo(Scope.PRIVATE);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "100.63.255.255",
                "100.128.0.0",
                "172.15.255.255",
                "172.32.0.0",
                "223.255.255.255",
                "192.0.2.1",
                "198.51.100.1",
                "203.0.113.1",
                "198.18.0.1",
                "198.19.255.254",
                "2001:db8::1",
                "2001:2::1",
                "2001:200::1",
                "3fff::1"
            })
    void theEdgesOfThoseRangesAndTheRangesForTestsArePublic(String ip) {
        assertThat(Scope.of(at(ip))).isEqualTo(Scope.PUBLIC);
    }

    @Test
    void whatIsNoAddressAndPortIsUnfit() {
        Endpoint good = at("192.0.2.1");
        for (int port : new int[] {0, 65_536, -1}) {
            assertThat(Scope.of(good.toBuilder().setPort(port).build())).isEqualTo(Scope.UNFIT);
        }
        for (int length : new int[] {0, 3, 5, 15, 17}) {
            ByteString ip = ByteString.copyFromUtf8("#".repeat(length));
            assertThat(Scope.of(good.toBuilder().setIp(ip).build())).isEqualTo(Scope.UNFIT);
        }
    }

    @Test
    void privateAddressesAreShownOnlyToThoseSeenAtTheSameAddress() {
        Candidates alice =
                Candidates.of(at("192.0.2.1"), List.of(at("10.0.0.2"), at("2001:db8::2"), at("::1"), at("192.0.2.1")));
        Candidates sister = Candidates.of(at("192.0.2.1").toBuilder().setPort(9).build(), List.of());
        Candidates pretender = Candidates.of(at("192.0.2.9"), List.of(at("192.0.2.1")));

        assertThat(alice.shownTo(sister)).containsExactly(at("192.0.2.1"), at("10.0.0.2"), at("2001:db8::2"));
        assertThat(alice.shownTo(pretender)).containsExactly(at("192.0.2.1"), at("2001:db8::2"));
        assertThat(alice.shownTo(Candidates.NONE)).containsExactly(at("192.0.2.1"), at("2001:db8::2"));
    }

    @Test
    void aPlayerSeenOnTheIntroducersOwnNetworkIsNotShownThereToOutsiders() {
        Candidates inside = Candidates.of(at("10.0.0.2"), List.of());

        assertThat(inside.shownTo(Candidates.of(at("10.0.0.3"), List.of()))).containsExactly(at("10.0.0.2"));
        assertThat(inside.shownTo(Candidates.of(at("192.0.2.1"), List.of()))).isEmpty();
    }

    @Test
    void anOfferedAddressCarriesNothingElse() {
        UnknownFieldSet cargo = UnknownFieldSet.newBuilder()
                .addField(9, UnknownFieldSet.Field.newBuilder().addVarint(1).build())
                .build();
        Endpoint laden = at("192.0.2.2").toBuilder().setUnknownFields(cargo).build();

        assertThat(Candidates.of(at("192.0.2.1"), List.of(laden)).shownTo(Candidates.NONE))
                .containsExactly(at("192.0.2.1"), at("192.0.2.2"));
    }

    private static Endpoint at(String ip) {
        Endpoint endpoint = Endpoints.of(new InetSocketAddress(ip, 4000));
        if (ip.contains(":") && endpoint.getIp().size() == 4) {
            // The JDK reads a mapped address as the IPv4 address within it.
            ByteString mapped = ByteString.copyFrom(HexFormat.of().parseHex("00000000000000000000ffff"));
            return endpoint.toBuilder().setIp(mapped.concat(endpoint.getIp())).build();
        }
        return endpoint;
    }
}
