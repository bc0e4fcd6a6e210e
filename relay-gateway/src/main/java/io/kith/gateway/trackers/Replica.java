package io.kith.gateway.trackers;

import static io.kith.protocol.time.Nanos.seconds;

import io.grpc.ManagedChannel;
import io.grpc.Status;
import io.grpc.stub.ClientCallStreamObserver;
import io.grpc.stub.ClientResponseObserver;
import io.kith.gateway.fanout.Gateway;
import io.kith.gateway.fanout.TrackerLine;
import io.kith.gateway.udp.GatewayLoop;
import io.kith.protocol.rpc.FromGateway;
import io.kith.protocol.rpc.GatewaysGrpc;
import io.kith.protocol.rpc.Registration;
import io.kith.protocol.rpc.ToGateway;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One tracker replica, and the gateway's stream to it. */
final class Replica {
    private static final Logger LOG = LoggerFactory.getLogger(Replica.class);
    private static final long LONGEST_SILENCE_NANOS = seconds(15);

    /** Messages that may queue for a tracker that has stopped reading. */
    private static final int MOST_UNSENT = 100_000;

    private final String target;
    private final ManagedChannel channel;
    private final GatewayLoop loop;
    private final Registration reach;
    private final Runnable onRegistered;

    // Written only on the gateway's thread.
    private @Nullable Call call;
    private Status.Code lastFailure = Status.Code.OK;
    private volatile boolean answering;

    Replica(String target, ManagedChannel channel, GatewayLoop loop, Registration reach, Runnable onRegistered) {
        this.target = target;
        this.channel = channel;
        this.loop = loop;
        this.reach = reach;
        this.onRegistered = onRegistered;
    }

    boolean isAnswering() {
        return answering;
    }

    /** Opens a stream if there is none, and gives up on one that has gone quiet. */
    void keepConnected() {
        // Connecting starts on this thread, as the gateway's has no time for it.
        channel.getState(true);
        loop.tell((gateway, now) -> {
            if (call == null) {
                call = new Call(now);
                GatewaysGrpc.newStub(channel).serve(call);
            } else if (now - call.heardAt > LONGEST_SILENCE_NANOS) {
                call.cancel("The tracker has gone quiet");
            }
        });
    }

    void close() {
        channel.shutdownNow();
    }

    private final class Call implements ClientResponseObserver<FromGateway, ToGateway> {
        private @Nullable ClientCallStreamObserver<FromGateway> out;
        private @Nullable TrackerLine line;
        private long heardAt;
        private int unsent;
        private boolean ended;

        Call(long now) {
            this.heardAt = now;
        }

        @Override
        public void beforeStart(ClientCallStreamObserver<FromGateway> stream) {
            out = stream;
            // One message at a time, so that a busy tracker cannot queue work ahead of the players' datagrams.
            stream.disableAutoRequestWithInitial(1);
            stream.setOnReadyHandler(() -> loop.tell((gateway, now) -> register(gateway)));
        }

        /** Only once the stream is really open, so that a tracker that is down never counts as one that can help. */
        private void register(Gateway gateway) {
            if (line == null && !ended) {
                line = gateway.connect(reach, this::send);
            }
        }

        private void closeLine() {
            ended = true;
            if (line != null) {
                line.close();
            }
        }

        @Override
        public void onNext(ToGateway message) {
            loop.tell((gateway, now) -> {
                register(gateway);
                heardAt = now;
                Objects.requireNonNull(out).request(1);
                if (!answering) {
                    answering = true;
                    lastFailure = Status.Code.OK;
                    onRegistered.run();
                    LOG.info("Registered with the tracker at {}", target);
                }
                if (line != null) {
                    line.receive(message, now);
                }
            });
        }

        @Override
        public void onError(Throwable failure) {
            end(Status.fromThrowable(failure));
        }

        @Override
        public void onCompleted() {
            end(Status.UNAVAILABLE.withDescription("The tracker ended the stream"));
        }

        void cancel(String reason) {
            closeLine();
            Objects.requireNonNull(out).cancel(reason, null);
        }

        private void send(FromGateway message) {
            ClientCallStreamObserver<FromGateway> stream = Objects.requireNonNull(out);
            unsent = stream.isReady() ? 0 : unsent + 1;
            if (unsent > MOST_UNSENT) {
                cancel("The tracker has stopped reading");
            } else {
                stream.onNext(message);
            }
        }

        private void end(Status status) {
            loop.tell((gateway, now) -> {
                closeLine();
                call = null;
                answering = false;
                if (status.getCode() != lastFailure && !channel.isShutdown()) {
                    LOG.warn(
                            "No stream to the tracker at {}: {}, {}",
                            target,
                            status.getCode(),
                            status.getDescription());
                }
                lastFailure = status.getCode();
            });
        }
    }
}
