package io.kith.service.calls;

import com.google.protobuf.ByteString;
import io.kith.protocol.rpc.ServiceAddress;
import java.util.Base64;
import java.util.List;
import java.util.Objects;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * Where another service listens, as settings give it: make it a field of a {@code @ConfigurationProperties} record.
 *
 * @param target host:port
 * @param pins SHA-256 hashes of its public keys, in Base64. With none, a certificate authority must vouch for it
 */
public record Remote(
        String target,
        @DefaultValue("false") boolean tls,
        @DefaultValue List<String> pins) {
    public ServiceAddress address() {
        return ServiceAddress.newBuilder()
                .setTarget(Objects.requireNonNull(target, "A service's address needs its target, as host:port"))
                .setTls(tls || !pins.isEmpty())
                .addAllPins(pins.stream()
                        .map(Base64.getDecoder()::decode)
                        .map(ByteString::copyFrom)
                        .toList())
                .build();
    }
}
