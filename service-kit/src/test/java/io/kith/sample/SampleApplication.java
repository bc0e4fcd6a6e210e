package io.kith.sample;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.grpc.stub.StreamObserver;
import io.kith.protocol.rpc.Acquaintances;
import io.kith.protocol.rpc.GatewayUsage;
import io.kith.protocol.rpc.LedgerForServicesGrpc;
import io.kith.protocol.rpc.LedgerGrpc;
import io.kith.protocol.rpc.Players;
import io.kith.protocol.rpc.Priorities;
import io.kith.protocol.rpc.Standings;
import io.kith.protocol.rpc.Submitted;
import io.kith.service.Service;
import io.kith.service.grpc.Arguments;
import io.kith.service.grpc.Caller;
import io.kith.service.rest.Page;
import io.kith.service.rest.Paging;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.grpc.server.service.GrpcService;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.transaction.support.TransactionTemplate;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;

/** The smallest service that uses every part of the kit. */
@SpringBootApplication(proxyBeanMethods = false)
public class SampleApplication {
    static Service service(Service.Part... parts) {
        return Service.of("sample", SampleApplication.class, parts);
    }

    enum Colour {
        @JsonProperty("red")
        RED,
        @JsonProperty("blue")
        BLUE
    }

    record Part(String name, Long bytes, Double radius, Colour colour) {}

    record Thing(List<Part> parts) {}

    @RestController
    static class Things {
        private final ObjectProvider<JdbcClient> sql;
        private final ObjectProvider<TransactionTemplate> transaction;

        Things(ObjectProvider<JdbcClient> sql, ObjectProvider<TransactionTemplate> transaction) {
            this.sql = sql;
            this.transaction = transaction;
        }

        @GetMapping("/v1/things/{thing}/parts/{part}")
        List<String> ids(@PathVariable String thing, @PathVariable String part) {
            return List.of(thing, part);
        }

        @PostMapping("/v1/things")
        Thing echo(@RequestBody Thing thing) {
            return thing;
        }

        @GetMapping("/v1/letters")
        Page<String> letters(Paging paging) {
            String after = paging.afterKey();
            return paging.page(
                    Stream.of("a", "b", "c", "d")
                            .filter(id -> id.compareTo(after) > 0)
                            .limit(paging.rows())
                            .toList(),
                    id -> id);
        }

        @GetMapping("/v1/schema")
        String schema() {
            return transaction
                    .getObject()
                    .execute(status -> sql.getObject()
                            .sql("select current_schema()")
                            .query(String.class)
                            .single());
        }

        @GetMapping("/v1/fault")
        void fault() {
            throw new IllegalStateException("a fault that the test provokes");
        }
    }

    @GrpcService
    static class ForServices extends LedgerForServicesGrpc.LedgerForServicesImplBase {
        private final Things things;

        ForServices(Things things) {
            this.things = things;
        }

        /** Needs the database. */
        @Override
        public void reportGatewayUsage(GatewayUsage usage, StreamObserver<Submitted> answer) {
            things.schema();
            answer.onNext(Submitted.getDefaultInstance());
            answer.onCompleted();
        }

        /** Refuses more than one player, and never answers about one. */
        @Override
        public void getPriorities(Players players, StreamObserver<Priorities> answer) {
            Arguments.requireAtMost(1, players.getPlayersCount(), "players");
            if (players.getPlayersCount() == 0) {
                answer.onNext(Priorities.getDefaultInstance());
                answer.onCompleted();
            }
        }
    }

    @GrpcService
    static class ForAgents extends LedgerGrpc.LedgerImplBase {
        @Override
        public void getStandings(Acquaintances players, StreamObserver<Standings> answer) {
            Caller.current().introducedTo(players);
            answer.onNext(Standings.getDefaultInstance());
            answer.onCompleted();
        }
    }
}
