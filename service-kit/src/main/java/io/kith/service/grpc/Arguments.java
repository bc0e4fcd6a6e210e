package io.kith.service.grpc;

import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import io.kith.protocol.Ids;

/** Checks that refuse a call with {@code INVALID_ARGUMENT} and the cause. */
public final class Arguments {
    private Arguments() {}

    public static StatusRuntimeException invalid(String cause) {
        return Status.INVALID_ARGUMENT.withDescription(cause).asRuntimeException();
    }

    public static void requireAtMost(int limit, int count, String things) {
        if (count > limit) {
            throw invalid("A call may hold at most " + limit + " " + things + ", and this one has " + count);
        }
    }

    public static String requireId(String field, String id) {
        Ids.fault(id).ifPresent(fault -> {
            throw invalid("'" + field + "' " + fault);
        });
        return id;
    }
}
