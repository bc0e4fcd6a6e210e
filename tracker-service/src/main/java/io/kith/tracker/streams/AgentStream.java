package io.kith.tracker.streams;

import io.grpc.stub.ServerCallStreamObserver;
import io.grpc.stub.StreamObserver;
import io.kith.protocol.rpc.FromAgent;
import io.kith.protocol.rpc.Refusal;
import io.kith.protocol.rpc.ToAgent;
import io.kith.protocol.ticket.RefusedException;
import io.kith.tracker.core.AgentLink;
import io.kith.tracker.core.Credential;
import io.kith.tracker.core.TrackerCore;
import io.kith.tracker.loop.CoreLoop;
import io.kith.tracker.replicas.Owner;
import java.time.Duration;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/**
 * One agent's stream. Its hello names a world; the stream then waits for that world to have an owner that answers, and
 * is joined to the core here or to a proxy. All of its state belongs to the core's thread.
 */
final class AgentStream implements StreamObserver<FromAgent>, AgentLink {
    /** A hello that lists every contact that an agent may hold is a quarter of this. */
    private static final int LARGEST_MESSAGE_BYTES = 256 << 10;

    static final int BACKLOG_BYTES = 1 << 20;

    private static final int READ_AHEAD = 8;

    /** Longer than a crashed owner's lease, so that an agent's first try after a crash is its last. */
    private static final Duration PATIENCE = Duration.ofSeconds(8);

    private static final Duration RETRY = Duration.ofMillis(150);

    private final PlayRpc service;
    private final CoreLoop loop;
    private final ServerCallStreamObserver<ToAgent> call;
    private final Outlet<ToAgent> outlet;
    private final boolean forwarded;
    private @Nullable Future<?> deadline;

    private @Nullable FromAgent first;
    private @Nullable Proxy proxy;
    private boolean joined;
    private boolean finished;
    private boolean ended;
    private int unacknowledged;

    /** {@code forwarded} says that another replica sent it here, so it must not be passed on again. */
    AgentStream(PlayRpc service, ServerCallStreamObserver<ToAgent> call, boolean forwarded) {
        this.service = service;
        this.loop = service.loop;
        this.call = call;
        this.forwarded = forwarded;
        outlet = new Outlet<>(call, BACKLOG_BYTES, () -> endSoon(Ending.TOO_SLOW));
        call.setOnReadyHandler(outlet::drain);
        call.setOnCancelHandler(() -> endSoon(Ending.CLOSED));
        call.disableAutoRequest();
        deadline = loop.after(PATIENCE, (core, now) -> {
            if (!joined) {
                end(core, Ending.comeBack(first == null ? "No hello came" : "The world's tracker cannot be reached"));
            }
        });
        call.request(1);
    }

    @Override
    public void onNext(FromAgent message) {
        if (message.getSerializedSize() > LARGEST_MESSAGE_BYTES) {
            endSoon(Ending.of(Refusal.REFUSAL_MALFORMED, "A message has at most " + LARGEST_MESSAGE_BYTES + " bytes"));
        } else {
            loop.run((core, now) -> receive(core, message, now));
        }
    }

    @Override
    public void onError(Throwable failure) {
        endSoon(Ending.CLOSED);
    }

    @Override
    public void onCompleted() {
        loop.run((core, now) -> {
            // An agent that has said all that it had to say is still owed the answer to its hello.
            finished = true;
            if (joined || first == null) {
                end(core, Ending.CLOSED);
            }
        });
    }

    @Override
    public void send(ToAgent message) {
        outlet.send(message);
    }

    @Override
    public void end(Refusal refusal, String cause) {
        close(Ending.of(refusal, cause));
    }

    void endSoon(Ending ending) {
        loop.run((core, now) -> end(core, ending));
    }

    /** The owner has answered through the proxy. */
    void proxied() {
        loop.run((core, now) -> join(core));
    }

    void proxyEnded(Ending ending) {
        loop.run((core, now) -> {
            proxy = null;
            if (joined || ending.forGood()) {
                end(core, ending);
            } else {
                routeLater();
            }
        });
    }

    private void receive(TrackerCore core, FromAgent message, long now) {
        if (ended) {
            return;
        }
        if (!joined) {
            first = message;
            route(core, now);
            return;
        }
        if (proxy == null) {
            core.fromAgent(this, message, now);
        } else {
            proxy.send(message);
        }
        if (++unacknowledged == READ_AHEAD / 2) {
            call.request(unacknowledged);
            unacknowledged = 0;
        }
    }

    private void route(TrackerCore core, long now) {
        FromAgent hello = first;
        if (ended || hello == null) {
            return;
        }
        try {
            Credential credential = service.check(hello);
            if (core.inspector().serves(credential.world())) {
                core.fromAgent(this, hello, now);
                join(core);
            } else {
                service.ownership
                        .find(credential.world())
                        .thenAccept(owner -> loop.run((later, then) -> follow(later, owner, credential, hello, then)))
                        .exceptionally(unknown -> {
                            routeLater();
                            return null;
                        });
            }
        } catch (RefusedException refused) {
            close(Ending.of(refused));
        }
    }

    private void follow(TrackerCore core, Owner owner, Credential credential, FromAgent hello, long now) {
        if (owner instanceof Owner.Nobody) {
            close(Ending.of(credential.noSuchWorld()));
        } else if (!(owner instanceof Owner.Elsewhere elsewhere)) {
            route(core, now);
        } else if (forwarded) {
            close(Ending.comeBack("The world has moved to another tracker"));
        } else if (!ended) {
            proxy = Proxy.open(this, service.peers.take(elsewhere), hello);
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Routing an ended stream does nothing, so it is never cancelled.
    private void routeLater() {
        loop.after(RETRY, this::route);
    }

    private void join(TrackerCore core) {
        joined = true;
        first = null;
        cancelDeadline();
        if (finished) {
            end(core, Ending.CLOSED);
        } else if (!ended) {
            call.request(READ_AHEAD);
        }
    }

    private void end(TrackerCore core, Ending ending) {
        core.agentDisconnected(this);
        close(ending);
    }

    private void close(Ending ending) {
        if (!ended) {
            ended = true;
            first = null;
            cancelDeadline();
            if (proxy != null) {
                proxy.close();
            }
            outlet.close(ending.status(), ending.trailers());
            service.ended(this, ending);
        }
    }

    private void cancelDeadline() {
        if (deadline != null) {
            deadline.cancel(false);
            deadline = null;
        }
    }
}
