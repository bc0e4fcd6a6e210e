package io.kith.service.rest;

import io.kith.protocol.Ids;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;

/** Thrown to answer a REST call with an error. Its message is shown to the caller. */
public final class Problem extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final HttpStatus status;

    public Problem(HttpStatus status, String detail) {
        super(detail, null, false, false);
        this.status = status;
    }

    public static Problem badRequest(String detail) {
        return new Problem(HttpStatus.BAD_REQUEST, detail);
    }

    public static Problem notFound(String detail) {
        return new Problem(HttpStatus.NOT_FOUND, detail);
    }

    public static Problem conflict(String detail) {
        return new Problem(HttpStatus.CONFLICT, detail);
    }

    public static <T> T require(String field, @Nullable T value) {
        if (value == null) {
            throw badRequest("'" + field + "' is missing");
        }
        return value;
    }

    /** For ids in a body or a query. Those in a path are checked before a controller sees them. */
    public static String requireId(String field, @Nullable String id) {
        String given = require(field, id);
        Ids.fault(given).ifPresent(fault -> {
            throw badRequest("'" + field + "' " + fault);
        });
        return given;
    }

    public HttpStatus status() {
        return status;
    }
}
