package io.kith.sample;

import static io.kith.service.testing.TestService.NOTARY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import io.kith.protocol.rpc.Acquaintance;
import io.kith.protocol.rpc.Acquaintances;
import io.kith.protocol.rpc.GatewayUsage;
import io.kith.protocol.rpc.LedgerForServicesGrpc;
import io.kith.protocol.rpc.LedgerGrpc;
import io.kith.protocol.rpc.Players;
import io.kith.protocol.rpc.ServiceAddress;
import io.kith.protocol.rpc.TicketClaims;
import io.kith.protocol.rpc.TokenClaims;
import io.kith.protocol.ticket.Notary;
import io.kith.service.calls.Remote;
import io.kith.service.calls.ServiceChannels;
import io.kith.service.testing.Rest;
import io.kith.service.testing.TestService;
import io.micrometer.core.instrument.MeterRegistry;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

class GrpcTest {
    private static final TokenClaims CLAIMS = TokenClaims.newBuilder()
            .setPlayer("ann")
            .setExpiresAtMillis(Long.MAX_VALUE / 2)
            .build();
    private static final Players NOBODY = Players.getDefaultInstance();

    private final TestService service = Sample.SERVICE;

    @Test
    void onlyALiveTokenOpensAnAgentsCall() {
        assertThat(standings(NOTARY.token(CLAIMS), 0)).isEqualTo(Status.Code.OK);
        assertThat(List.of(
                        NOTARY.token(CLAIMS.toBuilder().setExpiresAtMillis(1).build()),
                        new Notary(List.of("x".repeat(32))).token(CLAIMS),
                        NOTARY.ticket(TicketClaims.newBuilder()
                                .setExpiresAtMillis(Long.MAX_VALUE / 2)
                                .build()),
                        NOTARY.serviceCredential(),
                        TestService.API_KEY,
                        ""))
                .extracting(credential -> standings(credential, 0))
                .containsOnly(Status.Code.UNAUTHENTICATED);
    }

    @Test
    void aCallNamesAtMost256Acquaintances() {
        assertThat(standings(NOTARY.token(CLAIMS), 256)).isEqualTo(Status.Code.OK);
        assertThat(standings(NOTARY.token(CLAIMS), 257)).isEqualTo(Status.Code.INVALID_ARGUMENT);
    }

    @Test
    void onlyTheServiceCredentialOpensAServicesCall() {
        assertThat(List.of(NOTARY.serviceCredential(), NOTARY.token(CLAIMS), TestService.API_KEY, ""))
                .extracting(credential -> outcome(() -> LedgerForServicesGrpc.newBlockingStub(service.grpc(credential))
                        .getPriorities(NOBODY)))
                .containsExactly(
                        Status.Code.OK,
                        Status.Code.UNAUTHENTICATED,
                        Status.Code.UNAUTHENTICATED,
                        Status.Code.UNAUTHENTICATED);
    }

    @Test
    void refusalsLeaveTheBreakerClosed() {
        var ledger = ledger("refusing", Duration.ofMinutes(1));
        Players two = Players.newBuilder().addPlayers("ann").addPlayers("bob").build();
        for (int i = 0; i < 12; i++) {
            assertThat(outcome(() -> ledger.getPriorities(two))).isEqualTo(Status.Code.INVALID_ARGUMENT);
        }
        assertThat(service.rest().get("/actuator/prometheus").body())
                .containsPattern("kith_grpc_calls_seconds_count.*GetPriorities.*INVALID_ARGUMENT\"} 12");
    }

    @Test
    void missedDeadlinesOpenTheBreakerUntilTheServiceAnswersAgain() {
        var ledger = ledger("silent", Duration.ofMillis(50));
        Players unanswered = Players.newBuilder().addPlayers("ann").build();
        for (int i = 0; i < 5; i++) {
            assertThat(outcome(() -> ledger.getPriorities(unanswered))).isEqualTo(Status.Code.DEADLINE_EXCEEDED);
        }
        assertThat(service.running()
                        .bean(MeterRegistry.class)
                        .get("resilience4j.circuitbreaker.state")
                        .tags("name", "silent", "state", "open")
                        .gauge()
                        .value())
                .isEqualTo(1);
        assertThatThrownBy(() -> ledger.getPriorities(NOBODY))
                .hasMessage("UNAVAILABLE: The circuit breaker for silent is open");
        await().until(() -> outcome(() -> ledger.getPriorities(NOBODY)) == Status.Code.OK);
    }

    @Test
    void aDatabaseOutageIsReportedAsOneAndPasses() throws IOException {
        var ledger = ledger("writing", Duration.ofMinutes(1));
        assertThat(service.rest().get("/v1/schema").body()).isEqualTo("sample");

        Sample.DATABASE.pull();
        try {
            Rest.Answer answer = service.rest().get("/v1/schema");
            assertThat(answer.problem(503)).contains("database is unavailable");
            assertThat(answer.headers().firstValue("Retry-After")).isPresent();
            assertThat(outcome(() -> ledger.reportGatewayUsage(GatewayUsage.getDefaultInstance())))
                    .isEqualTo(Status.Code.UNAVAILABLE);
            assertThat(service.rest().get("/actuator/health/readiness").status())
                    .isEqualTo(200);
        } finally {
            Sample.DATABASE.plug();
        }
        await().atMost(Duration.ofMinutes(1))
                .until(() -> service.rest().get("/v1/schema").status() == 200);
    }

    private LedgerForServicesGrpc.LedgerForServicesBlockingStub ledger(String name, Duration deadline) {
        ServiceAddress address = new Remote("127.0.0.1:" + service.running().grpcPort(), false, List.of()).address();
        return LedgerForServicesGrpc.newBlockingStub(
                service.running().bean(ServiceChannels.class).open(name, address, deadline));
    }

    private Status.Code standings(String credential, int players) {
        Acquaintance bob = Acquaintance.newBuilder()
                .setPlayer("bob")
                .setVoucher(NOTARY.voucher(CLAIMS, "bob"))
                .build();
        return outcome(() -> LedgerGrpc.newBlockingStub(service.grpc(credential))
                .getStandings(Acquaintances.newBuilder()
                        .addAllPlayers(Collections.nCopies(players, bob))
                        .build()));
    }

    static Status.Code outcome(Runnable call) {
        try {
            call.run();
            return Status.Code.OK;
        } catch (StatusRuntimeException failure) {
            return failure.getStatus().getCode();
        }
    }
}
