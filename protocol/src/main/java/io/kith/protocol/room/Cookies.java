package io.kith.protocol.room;

import static io.kith.protocol.time.Nanos.seconds;

import com.google.protobuf.ByteString;
import io.kith.protocol.Endpoints;
import java.net.InetSocketAddress;
import java.util.random.RandomGenerator;

/** Proves that an asker receives at the address that it sends from, with nothing remembered until it has. */
public final class Cookies {
    /** A cookie is good for this long at least, and for twice as long at most. */
    private static final long PERIOD_NANOS = seconds(15);

    private final ByteString secret;

    public Cookies(RandomGenerator random) {
        this.secret = Postcard.newKey(random);
    }

    public ByteString give(InetSocketAddress asker, ByteString sessionKey, long now) {
        return Postcard.tag(
                secret,
                Postcard.bytes(Math.floorDiv(now, PERIOD_NANOS))
                        .concat(sessionKey)
                        .concat(Endpoints.of(asker).toByteString()));
    }

    public boolean accepts(ByteString cookie, InetSocketAddress asker, ByteString sessionKey, long now) {
        return !cookie.isEmpty()
                && (Postcard.matches(give(asker, sessionKey, now), cookie)
                        || Postcard.matches(give(asker, sessionKey, now - PERIOD_NANOS), cookie));
    }
}
