package io.kith.service.grpc;

import io.grpc.Metadata;
import io.kith.service.keys.Bearer;

/** Where a gRPC call carries its token or the service credential. */
public final class Authorization {
    static final Metadata.Key<String> HEADER = Metadata.Key.of("authorization", Metadata.ASCII_STRING_MARSHALLER);

    private Authorization() {}

    public static Metadata bearing(String credential) {
        Metadata headers = new Metadata();
        headers.put(HEADER, Bearer.header(credential));
        return headers;
    }
}
