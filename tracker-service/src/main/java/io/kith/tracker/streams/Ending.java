package io.kith.tracker.streams;

import io.grpc.Metadata;
import io.grpc.Status;
import io.kith.protocol.rpc.Refusal;
import io.kith.protocol.ticket.RefusedException;
import java.util.Locale;
import java.util.stream.Stream;

/** Why an agent's stream ends: a gRPC status, and the refusal that tells it not to come back, if there is one. */
record Ending(Status status, Refusal refusal) {
    static final Metadata.Key<String> REFUSAL = Metadata.Key.of("kith-refusal", Metadata.ASCII_STRING_MARSHALLER);

    static final Ending CLOSED = new Ending(Status.OK, Refusal.REFUSAL_UNSPECIFIED);
    static final Ending TOO_SLOW = new Ending(
            Status.RESOURCE_EXHAUSTED.withDescription("The stream was not read fast enough"),
            Refusal.REFUSAL_UNSPECIFIED);

    static Ending of(Refusal refusal, String cause) {
        Status status = switch (refusal) {
            case REFUSAL_MALFORMED -> Status.INVALID_ARGUMENT;
            case REFUSAL_EXPIRED, REFUSAL_FORGED -> Status.UNAUTHENTICATED;
            case REFUSAL_NO_SUCH_WORLD -> Status.NOT_FOUND;
            case REFUSAL_WORLD_FULL -> Status.RESOURCE_EXHAUSTED;
            case REFUSAL_EJECTED -> Status.PERMISSION_DENIED;
            case REFUSAL_REPLACED -> Status.ABORTED;
            case REFUSAL_UNSPECIFIED, UNRECOGNIZED -> Status.UNAVAILABLE;
        };
        return new Ending(status.withDescription(cause), refusal);
    }

    static Ending of(RefusedException refused) {
        return of(refused.refusal(), String.valueOf(refused.getMessage()));
    }

    static Ending comeBack(String cause) {
        return of(Refusal.REFUSAL_UNSPECIFIED, cause);
    }

    /** What to tell an agent whose stream the world's owner has ended. Faults between replicas are not its business. */
    static Ending passedOn(Throwable failure) {
        Metadata trailers = Status.trailersFromThrowable(failure);
        String name = trailers == null ? null : trailers.get(REFUSAL);
        return Stream.of(Refusal.values())
                .filter(refusal -> refusal.name().equals(name))
                .map(refusal -> new Ending(Status.fromThrowable(failure), refusal))
                .findFirst()
                .orElseGet(() -> comeBack("The stream to the world's tracker has ended"));
    }

    boolean forGood() {
        return refusal != Refusal.REFUSAL_UNSPECIFIED;
    }

    Metadata trailers() {
        Metadata trailers = new Metadata();
        if (forGood()) {
            trailers.put(REFUSAL, refusal.name());
        }
        return trailers;
    }

    /** A word for metrics. */
    String reason() {
        String name = forGood()
                ? refusal.name().substring("REFUSAL_".length())
                : status.getCode().name();
        return equals(TOO_SLOW) ? "too_slow" : name.toLowerCase(Locale.ROOT);
    }
}
