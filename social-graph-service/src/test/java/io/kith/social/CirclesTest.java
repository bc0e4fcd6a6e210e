package io.kith.social;

import static io.kith.social.Social.REST;
import static io.kith.social.Social.SERVICE;
import static io.kith.social.Social.befriend;
import static io.kith.social.Social.block;
import static io.kith.social.Social.importing;
import static io.kith.social.Social.importingStar;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kith.protocol.rpc.Circle;
import io.kith.protocol.rpc.CircleQuery;
import io.kith.protocol.rpc.CirclesRequest;
import io.kith.protocol.rpc.SocialGraphForServicesGrpc;
import io.kith.service.testing.Rest;
import io.kith.service.testing.TestService;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class CirclesTest {
    @Test
    void listsAreSentOnlyWhenAskedForAndChanged() {
        befriend("wes", "xia").ok();
        block("wes", "yan").ok();
        CircleQuery wes = query("wes");
        long version = ask(List.of(wes)).get(0).getVersion();

        assertThat(ask(List.of(
                        wes,
                        wes.toBuilder().setWithFriends(false).build(),
                        wes.toBuilder().setKnownVersion(version).build(),
                        query("nobody"))))
                .containsExactly(
                        Circle.newBuilder()
                                .setVersion(version)
                                .addFriends("xia")
                                .addBlocked("yan")
                                .build(),
                        Circle.newBuilder()
                                .setVersion(version)
                                .addBlocked("yan")
                                .build(),
                        Circle.newBuilder()
                                .setVersion(version)
                                .setUnchanged(true)
                                .build(),
                        Circle.getDefaultInstance());
    }

    @Test
    void everyKindOfChangeGivesANewVersion() {
        List<Supplier<Rest.Answer>> changes = List.of(
                () -> befriend("zed", "amy"),
                () -> REST.delete("/v1/players/amy/friends/zed"),
                () -> importing("zed,amy\nzed,bea"),
                () -> block("amy", "zed"),
                () -> block("zed", "col"),
                () -> REST.delete("/v1/players/zed/blocks/col"),
                () -> block("zed", "col"),
                () -> REST.delete("/v1/players/col"),
                () -> REST.delete("/v1/players/bea"),
                () -> REST.delete("/v1/players/zed"),
                () -> befriend("zed", "amy"));
        List<Long> versions = new ArrayList<>();
        for (Supplier<Rest.Answer> change : changes) {
            change.get().ok();
            versions.add(ask(List.of(query("zed"))).get(0).getVersion());
        }
        assertThat(versions).doesNotHaveDuplicates();
    }

    /** Each circle is 2,000 ids of about 127 bytes, or a little under a sixteenth of 4 MiB. */
    @Test
    void anAnswerStopsShortOfFourMebibytes() {
        String hub = "h".repeat(122);
        importingStar(hub, 2000).ok();
        assertThat(ask(Collections.nCopies(30, query(hub)))).hasSize(16);
    }

    @Test
    void refusesTooManyQueriesOrABadId() {
        assertThatThrownBy(() -> ask(Collections.nCopies(257, query("wes"))))
                .hasMessageContainingAll("INVALID_ARGUMENT", "256");
        assertThatThrownBy(() -> ask(List.of(query("\0"))))
                .hasMessageContainingAll("INVALID_ARGUMENT", "control character");
    }

    private static CircleQuery query(String player) {
        return CircleQuery.newBuilder().setPlayer(player).setWithFriends(true).build();
    }

    private static List<Circle> ask(List<CircleQuery> queries) {
        return SocialGraphForServicesGrpc.newBlockingStub(SERVICE.grpc(TestService.NOTARY.serviceCredential()))
                .getCircles(CirclesRequest.newBuilder().addAllQueries(queries).build())
                .getCirclesList();
    }
}
