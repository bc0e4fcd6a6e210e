package io.kith.tracker.replicas;

import com.google.protobuf.ByteString;
import io.grpc.BindableService;
import io.grpc.MethodDescriptor;
import io.grpc.ServerServiceDefinition;
import io.grpc.Status;
import io.grpc.stub.ServerCalls;
import io.grpc.stub.StreamObserver;
import io.kith.tracker.core.Inspector;
import io.kith.tracker.core.Point;
import io.kith.tracker.loop.CoreLoop;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.util.concurrent.CompletableFuture;
import org.springframework.grpc.server.service.GrpcService;
import tools.jackson.databind.json.JsonMapper;

/** What one replica does for another's REST callers. The messages are JSON, as they are on their way to become it. */
@GrpcService
class ReplicaRpc implements BindableService {
    private static final String SERVICE = "kith.tracker.v1.Replica";

    static final MethodDescriptor<Inquiry, Inspector.Listing> LIST =
            method("List", Inquiry.class, Inspector.Listing.class);
    /** Takes a world's name, and returns it once the stored changes to that world are in force. */
    static final MethodDescriptor<String, String> CATCH_UP = method("CatchUp", String.class, String.class);

    static final MethodDescriptor<Announcement, Boolean> ANNOUNCE =
            method("Announce", Announcement.class, Boolean.class);

    @SuppressWarnings("ArrayRecordComponent") // JSON carries an array as Base64.
    record Announcement(String world, byte[] payload) {}

    /** Returns the world's name. */
    static final MethodDescriptor<Teleport, String> TELEPORT = method("Teleport", Teleport.class, String.class);

    record Teleport(String world, String player, Point to) {}

    private final CoreLoop loop;
    private final Ownership ownership;

    ReplicaRpc(CoreLoop loop, Ownership ownership) {
        this.loop = loop;
        this.ownership = ownership;
    }

    CompletableFuture<Inspector.Listing> list(Inquiry inquiry) {
        return loop.call((core, now) -> {
            if (inquiry.watch()) {
                core.inspector().watch(inquiry.world(), now);
            }
            return core.inspector()
                    .list(inquiry.world(), inquiry.from(), inquiry.limit(), now)
                    .orElseThrow();
        });
    }

    CompletableFuture<Boolean> announce(Announcement event) {
        return loop.call((core, now) -> core.announce(event.world(), ByteString.copyFrom(event.payload()), now));
    }

    CompletableFuture<String> teleport(Teleport teleport) {
        return loop.call((core, now) -> {
            core.announceTeleport(teleport.world, teleport.player, teleport.to, now);
            return teleport.world;
        });
    }

    CompletableFuture<String> catchUp(String world) {
        return ownership.catchUp().thenApply(done -> world);
    }

    @Override
    public ServerServiceDefinition bindService() {
        return ServerServiceDefinition.builder(SERVICE)
                .addMethod(LIST, ServerCalls.asyncUnaryCall((inquiry, caller) -> answer(list(inquiry), caller)))
                .addMethod(ANNOUNCE, ServerCalls.asyncUnaryCall((event, caller) -> answer(announce(event), caller)))
                .addMethod(TELEPORT, ServerCalls.asyncUnaryCall((jump, caller) -> answer(teleport(jump), caller)))
                .addMethod(CATCH_UP, ServerCalls.asyncUnaryCall((world, caller) -> answer(catchUp(world), caller)))
                .build();
    }

    private static <T> void answer(CompletableFuture<T> result, StreamObserver<T> caller) {
        result.thenAccept(value -> {
                    caller.onNext(value);
                    caller.onCompleted();
                })
                .exceptionally(failure -> {
                    caller.onError(Status.ABORTED
                            .withDescription("This replica cannot answer for the world")
                            .asException());
                    return null;
                });
    }

    private static <Q, A> MethodDescriptor<Q, A> method(String name, Class<Q> question, Class<A> answer) {
        return MethodDescriptor.newBuilder(new Json<>(question), new Json<>(answer))
                .setFullMethodName(MethodDescriptor.generateFullMethodName(SERVICE, name))
                .setType(MethodDescriptor.MethodType.UNARY)
                .build();
    }

    private record Json<T>(Class<T> type) implements MethodDescriptor.Marshaller<T> {
        @Override
        public InputStream stream(T value) {
            return new ByteArrayInputStream(JsonMapper.shared().writeValueAsBytes(value));
        }

        @Override
        public T parse(InputStream stream) {
            return JsonMapper.shared().readValue(stream, type);
        }
    }
}
