package io.kith.tracker.replicas;

import io.grpc.CallOptions;
import io.grpc.MethodDescriptor;
import io.grpc.StatusRuntimeException;
import io.grpc.stub.ClientCalls;
import io.kith.service.rest.Problem;
import io.kith.tracker.core.Inspector;
import io.kith.tracker.core.Point;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.dao.DataAccessException;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;

/** Carries out the part of a REST call that needs the world's owner, wherever that is. It blocks its caller. */
@Component
public final class OwnerCalls {
    private static final Logger LOG = LoggerFactory.getLogger(OwnerCalls.class);
    private static final int LONGEST_WAIT_SECONDS = 3;
    private static final int LARGEST_ANSWER_BYTES = 16 << 20;

    private final Ownership ownership;
    private final Peers peers;
    private final ReplicaRpc here;

    OwnerCalls(Ownership ownership, Peers peers, ReplicaRpc here) {
        this.ownership = ownership;
        this.peers = peers;
        this.here = here;
    }

    /** Empty if there is no such world. */
    public Optional<Inspector.Listing> list(Inquiry inquiry) {
        return callOwnerOf(inquiry.world(), ReplicaRpc.LIST, here::list, inquiry);
    }

    /** Whether the event was within the backend's rate, and so has been sent. Empty if there is no such world. */
    public Optional<Boolean> announce(String world, byte[] payload) {
        return callOwnerOf(world, ReplicaRpc.ANNOUNCE, here::announce, new ReplicaRpc.Announcement(world, payload));
    }

    /** Whether there is such a world. */
    public boolean teleport(String world, String player, Point to) {
        return callOwnerOf(world, ReplicaRpc.TELEPORT, here::teleport, new ReplicaRpc.Teleport(world, player, to))
                .isPresent();
    }

    /** A {@link #change} that has no result. */
    public void amend(String world, Runnable store) {
        change(world, () -> {
            store.run();
            return world;
        });
    }

    private <Q, A> Optional<A> callOwnerOf(
            String world, MethodDescriptor<Q, A> method, Function<Q, CompletableFuture<A>> local, Q question) {
        try {
            Owner owner = await(ownership.find(world));
            return owner instanceof Owner.Nobody ? Optional.empty() : Optional.of(call(owner, method, local, question));
        } catch (CompletionException | StatusRuntimeException failure) {
            LOG.debug("A world's owner did not answer", failure);
            throw new Problem(
                    HttpStatus.SERVICE_UNAVAILABLE, "The world's tracker cannot be reached; try again shortly");
        }
    }

    /**
     * Stores a change to a world, and waits for the owner to put it in force. If the owner cannot be reached the change
     * stands all the same: an owner reads what is stored several times a second, and so does the next.
     */
    public <T> T change(String world, Supplier<T> store) {
        // Looked up first, since a deleted world has no owner; and again, since one may have read it just before.
        Set<Owner> owners = new LinkedHashSet<>();
        ownership.current(world).ifPresent(owners::add);
        T result = store.get();
        try {
            ownership.current(world).ifPresent(owners::add);
            owners.forEach(owner -> call(owner, ReplicaRpc.CATCH_UP, here::catchUp, world));
        } catch (CompletionException | StatusRuntimeException | DataAccessException failure) {
            LOG.debug("A world's owner was not told of a change", failure);
        }
        return result;
    }

    private <Q, A> A call(
            Owner owner, MethodDescriptor<Q, A> method, Function<Q, CompletableFuture<A>> local, Q question) {
        if (owner instanceof Owner.Elsewhere elsewhere) {
            Peers.Line line = peers.take(elsewhere);
            try {
                return ClientCalls.blockingUnaryCall(
                        line.channel(),
                        method,
                        CallOptions.DEFAULT.withMaxInboundMessageSize(LARGEST_ANSWER_BYTES),
                        question);
            } finally {
                line.giveBack();
            }
        }
        return await(local.apply(question));
    }

    private static <T> T await(CompletableFuture<T> result) {
        return result.copy().orTimeout(LONGEST_WAIT_SECONDS, TimeUnit.SECONDS).join();
    }
}
