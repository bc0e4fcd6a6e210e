package io.kith.social;

import static io.kith.service.testing.TestService.NOTARY;
import static io.kith.social.Social.REST;
import static io.kith.social.Social.SERVICE;
import static io.kith.social.Social.closeness;
import static io.kith.social.Social.importing;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kith.protocol.rpc.Acquaintance;
import io.kith.protocol.rpc.Acquaintances;
import io.kith.protocol.rpc.SocialGraphGrpc;
import io.kith.protocol.rpc.TokenClaims;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class ClosenessTest {
    private static final TokenClaims TOM = TokenClaims.newBuilder()
            .setWorld("arena")
            .setPlayer("tom")
            .setExpiresAtMillis(Long.MAX_VALUE / 2)
            .build();

    /** Of Tom's five friends, Una shares three and has Tom besides; Vic shares two and has Tom besides. */
    @BeforeAll
    static void befriendTom() {
        importing("tom,una\ntom,vic\ntom,f1\ntom,f2\ntom,f3\nuna,f1\nuna,f2\nuna,f3\nvic,f1\nvic,f2")
                .ok();
    }

    @Test
    void aBackendGetsTheJaccardSimilarityOfAnyPair() {
        assertThat(closeness("tom", "una")).isEqualTo(3.0 / 6);
        assertThat(closeness("vic", "tom")).isEqualTo(2.0 / 6);
        assertThat(closeness("una", "vic")).isEqualTo(3.0 / 4);
        assertThat(closeness("tom", "stranger")).isZero();
        assertThat(closeness("stranger", "stranger")).isZero();
    }

    @Test
    void everyChangeToALongListShowsInTheNextAnswer() {
        importing(IntStream.range(0, 600)
                        .mapToObj(fan -> "idol,admirer" + fan + "\nrival,admirer" + fan)
                        .collect(Collectors.joining("\n")))
                .ok();
        assertThat(closeness("idol", "rival")).isEqualTo(1);
        assertThat(closeness("idol", "rival")).isEqualTo(1);

        Social.befriend("idol", "newcomer").ok();
        assertThat(closeness("idol", "rival")).isEqualTo(600.0 / 601);
        importing("rival,critic").ok();
        assertThat(closeness("idol", "rival")).isEqualTo(600.0 / 602);
        REST.delete("/v1/players/rival/friends/admirer0").ok();
        assertThat(closeness("idol", "rival")).isEqualTo(599.0 / 602);
        REST.delete("/v1/players/admirer1").ok();
        assertThat(closeness("idol", "rival")).isEqualTo(598.0 / 601);
        REST.delete("/v1/players/rival").ok();
        assertThat(closeness("idol", "rival")).isZero();
    }

    @Test
    void closestFriendsComeFirst() {
        JsonNode closest =
                REST.get("/v1/players/tom/closest-friends?limit=2").ok().get("items");
        assertThat(closest.findValuesAsString("player")).containsExactly("una", "f1");
        assertThat(closest.get(0).toString()).isEqualTo("{\"player\":\"una\",\"closeness\":0.5,\"sharedFriends\":3}");
        assertThat(REST.get("/v1/players/stranger/closest-friends").ok().get("items"))
                .isEmpty();
    }

    @Test
    void anAgentIsToldZeroWhereFewerThanThreeFriendsAreShared() {
        assertThat(askAsTom(met("vic"), met("una"), met("stranger"), met("una")))
                .containsExactly(0f, 0.5f, 0f, 0.5f);
    }

    @Test
    void anAgentCannotAskAboutAPlayerThatItHasNotMet() {
        assertThatThrownBy(() -> askAsTom(
                        met("vic"), met("vic").toBuilder().setPlayer("una").build()))
                .hasMessageStartingWith("PERMISSION_DENIED");
    }

    private static Acquaintance met(String player) {
        return Acquaintance.newBuilder()
                .setPlayer(player)
                .setVoucher(NOTARY.voucher(TOM, player))
                .build();
    }

    private static List<Float> askAsTom(Acquaintance... players) {
        return SocialGraphGrpc.newBlockingStub(SERVICE.grpc(NOTARY.token(TOM)))
                .getCloseness(Acquaintances.newBuilder()
                        .addAllPlayers(List.of(players))
                        .build())
                .getClosenessList();
    }
}
