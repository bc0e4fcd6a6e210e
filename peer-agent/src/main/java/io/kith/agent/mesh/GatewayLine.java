package io.kith.agent.mesh;

import static io.kith.protocol.time.Nanos.millis;
import static io.kith.protocol.time.Nanos.seconds;

import io.kith.protocol.Endpoints;
import io.kith.protocol.link.AddressKind;
import io.kith.protocol.link.Connection;
import io.kith.protocol.rpc.GatewayIntroduction;
import io.kith.protocol.time.Nanos;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The connection to a gateway, and the ways of getting it back: other addresses, the gateway's name, and TLS. */
final class GatewayLine extends Remote {
    /** A NAT that has rebound lets nothing in until something goes out, so this much silence is checked. */
    private static final long SILENCE_NANOS = millis(250);

    private static final long CHECK_SPACING_NANOS = millis(450);

    /** Dialling too soon costs only a handshake, since UDP is preferred whenever it answers. */
    private static final long TLS_AFTER_NANOS = millis(350);

    /** One round of challenges. */
    private static final long RETRY_NANOS = millis(2500);

    private static final long LONGEST_UDP_RETRY_NANOS = seconds(15);
    private static final long REDIAL_NANOS = 2 * RETRY_NANOS;

    private final Dialer dialer;

    /** The one in use, if any, and the latest. */
    private final List<InetSocketAddress> dialled = new ArrayList<>(2);

    private GatewayIntroduction introduction = GatewayIntroduction.getDefaultInstance();
    private List<InetSocketAddress> resolved = List.of();
    private int dials;
    private long dialledAt = Nanos.LONG_AGO;
    private long offeredAt;
    private long udpRetryNanos = RETRY_NANOS;
    private long workedAt;

    private long checkedAt = Nanos.LONG_AGO;

    GatewayLine(Connection connection, Dialer dialer, long now) {
        super(connection);
        this.dialer = dialer;
        this.workedAt = now;
    }

    void introduce(GatewayIntroduction latest, long now) {
        introduction = latest;
        resolve();
        offer(now);
    }

    /** {@code inCompany} says whether anyone is near enough to start sending at any moment. */
    void tick(Presence presence, BooleanSupplier inCompany, long now) {
        InetSocketAddress address = path.address();
        if (address == null || path.isOverdue()) {
            search(address, now);
            return;
        }
        workedAt = now;
        // Any datagram that came the way that the gateway's do shows that the way is open.
        if (now - presence.heardAt(AddressKind.of(address)) >= SILENCE_NANOS
                && now - checkedAt >= CHECK_SPACING_NANOS
                && inCompany.getAsBoolean()) {
            checkedAt = now;
            path.check(now);
        }
        // The gateway may go on using a connection for a moment after this end has left it.
        if (now - dialledAt >= REDIAL_NANOS && now - offeredAt >= RETRY_NANOS) {
            hangUpAllBut(address);
        }
        if (AddressKind.isTls(address) && now - offeredAt >= udpRetryNanos) {
            udpRetryNanos = Math.min(2 * udpRetryNanos, LONGEST_UDP_RETRY_NANOS);
            offer(now);
        }
    }

    void hangUpAllBut(@Nullable InetSocketAddress kept) {
        for (int i = dialled.size() - 1; i >= 0; i--) {
            if (!dialled.get(i).equals(kept)) {
                dialer.hangUp(dialled.remove(i));
            }
        }
    }

    private void search(@Nullable InetSocketAddress overdue, long now) {
        boolean onTls = overdue != null && AddressKind.isTls(overdue);
        if ((onTls || now - workedAt >= TLS_AFTER_NANOS) && now - dialledAt >= REDIAL_NANOS) {
            dialledAt = now;
            udpRetryNanos = RETRY_NANOS;
            // The player may now be on a network that gives another answer.
            resolve();
            if (introduction.hasTls()) {
                hangUpAllBut(overdue);
                InetSocketAddress standIn = AddressKind.tls(connection.id() + dials++);
                dialled.add(standIn);
                dialer.dial(standIn, introduction.getTls());
            }
            offer(now);
        } else if (now - offeredAt >= RETRY_NANOS) {
            offer(now);
        }
    }

    private void resolve() {
        if (!introduction.getHost().isEmpty()) {
            dialer.resolve(introduction.getHost(), found -> {
                if (!found.equals(resolved)) {
                    resolved = found;
                    offeredAt = Nanos.LONG_AGO;
                }
            });
        }
    }

    private void offer(long now) {
        offeredAt = now;
        connection
                .path()
                .offer(
                        Stream.of(dialled, Endpoints.addresses(introduction.getAddressesList()), resolved)
                                .flatMap(List::stream)
                                .distinct()
                                .toList(),
                        now);
    }
}
