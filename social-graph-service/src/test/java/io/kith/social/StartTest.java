package io.kith.social;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kith.protocol.rpc.Acquaintances;
import io.kith.protocol.rpc.SocialGraphGrpc;
import io.kith.service.testing.Rest;
import org.junit.jupiter.api.Test;

class StartTest {
    private final Rest rest = Social.SERVICE.rest();

    @Test
    void servesHealthMetricsAndOpenApiWithoutAKey() {
        Rest anyone = rest.withKey(null);
        assertThat(anyone.get("/actuator/health").ok().get("status").asString()).isEqualTo("UP");
        assertThat(anyone.get("/actuator/prometheus").body()).contains("service=\"social-graph\"");
        assertThat(anyone.get("/v3/api-docs").ok().at("/info/title").asString()).isEqualTo("Kith social-graph");
        assertThat(anyone.get("/v1/players").problem(401)).contains("Authorization");
        assertThat(rest.get("/v1/nothing").problem(404)).contains("no such path");
    }

    @Test
    void anAgentNeedsAToken() {
        assertThatThrownBy(() -> SocialGraphGrpc.newBlockingStub(Social.SERVICE.grpc("x"))
                        .getCloseness(Acquaintances.getDefaultInstance()))
                .hasMessageStartingWith("UNAUTHENTICATED");
    }
}
