package io.kith.agent.capacity;

import static io.kith.protocol.time.Nanos.millis;

import io.kith.agent.mesh.Contact;
import io.kith.agent.mesh.Mesh;
import io.kith.agent.mesh.Remote;
import io.kith.protocol.link.AddressKind;
import io.kith.protocol.time.Nanos;
import io.kith.protocol.wire.Frame;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ObjLongConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Up to three witnesses: the gateway, if there is one, and players. Only the uplink lies on the way to all of them, so
 * it is congested when most say so. They are asked in turn, and all at once when one answer is bad or late.
 */
final class Panel {
    private static final int SEATS = 3;
    private static final long ROUND_NANOS = millis(100);
    private static final int MOST_ROUNDS = 12;

    /** One witness's jitter must not keep all of them busy. */
    private static final long BETWEEN_ALERTS_NANOS = millis(500);

    private final Mesh mesh;
    private final Witness.Strictness strictness;
    private final ObjLongConsumer<Witness.Sample> trialEnds;
    private final List<Witness> witnesses = new ArrayList<>(SEATS);
    private int turn;
    private int roundsLeft;
    private long roundAt = Nanos.NEVER;
    private long alertedAt = Nanos.LONG_AGO;
    private long dueAt = Nanos.NEVER;
    private boolean congested;

    Panel(Mesh mesh, Witness.Strictness strictness, ObjLongConsumer<Witness.Sample> trialEnds) {
        this.mesh = mesh;
        this.strictness = strictness;
        this.trialEnds = trialEnds;
    }

    boolean seesCongestion() {
        return congested;
    }

    /** Whether it is asking all of its witnesses, and so needs the line left alone. */
    boolean isAlert() {
        return roundsLeft > 0;
    }

    /** Who can time a trial: the gateway, or else the players in turn. Null while nobody can. */
    @Nullable
    Witness forTrial(int attempt) {
        List<Witness> able = witnesses.stream()
                .filter(each -> each.isOfUse() && each.isSeasoned() && !each.isUneasy())
                .toList();
        return able.stream()
                .filter(each -> !(each.remote instanceof Contact))
                .findFirst()
                .orElse(able.isEmpty() ? null : able.get(attempt % able.size()));
    }

    void askNext(long now) {
        fillSeats();
        if (!witnesses.isEmpty()) {
            turn = (turn + 1) % witnesses.size();
            witnesses.get(turn).ping(false, now);
        }
        reschedule();
    }

    void advance(long now) {
        if (now < dueAt) {
            return;
        }
        for (Witness witness : witnesses) {
            if (witness.hasJustFallenBehind(now)) {
                alert(now);
            }
        }
        if (now >= roundAt) {
            witnesses.stream().filter(Witness::isOfUse).forEach(witness -> witness.ping(false, now));
            roundAt = --roundsLeft > 0 ? now + ROUND_NANOS : Nanos.NEVER;
        }
        reschedule();
    }

    long dueAt() {
        return dueAt;
    }

    private void fillSeats() {
        witnesses.removeIf(Witness::isLost);
        // A newcomer would take a standing queue for the empty line, and outvote those who know better.
        if (!witnesses.isEmpty() && (congested || isAlert() || lead(Witness::isUneasy) > 0)) {
            return;
        }
        witnesses.removeIf(witness -> !witness.isOfUse());
        congested &= !witnesses.isEmpty();
        Remote gateway = mesh.fallback().usable();
        if (gateway != null && !isSeated(gateway)) {
            if (witnesses.size() == SEATS) {
                witnesses.remove(SEATS - 1);
            }
            seat(gateway);
        }
        if (witnesses.size() < SEATS) {
            // The way to a player at home does not cross the uplink. Where all are at home, nothing does.
            boolean anyAway = gateway != null || mesh.contacts().stream().anyMatch(Panel::isAway);
            mesh.contacts().stream()
                    .filter(contact -> (anyAway ? isAway(contact) : contact.isReachable()) && !isSeated(contact))
                    .limit(SEATS - witnesses.size())
                    .toList()
                    .forEach(this::seat);
        }
    }

    private static boolean isAway(Contact contact) {
        InetSocketAddress address = contact.connection().path().address();
        return address != null && contact.isReachable() && AddressKind.of(address) != AddressKind.PRIVATE;
    }

    private boolean isSeated(Remote remote) {
        return witnesses.stream().anyMatch(witness -> witness.remote.equals(remote));
    }

    private void seat(Remote remote) {
        // Its numbers must not meet those of an earlier seat's pings, which may still be answered.
        Witness witness = new Witness(remote, strictness, remote.connection().sealedBytes());
        remote.connection().echo().onPong((pong, now) -> onPong(witness, pong, now));
        witnesses.add(witness);
    }

    private void onPong(Witness witness, Frame.Pong pong, long now) {
        boolean wasUneasy = witness.isUneasy();
        Witness.Sample sample = witness.accept(pong, now);
        if (sample == null) {
            return;
        }
        if (sample.endsTrial()) {
            trialEnds.accept(sample, now);
        } else if (witness.isUneasy() && !wasUneasy) {
            alert(now);
        }
        congested = lead(Witness::seesCongestion) > 0;
        if (congested || lead(each -> each.isContentSince(alertedAt)) >= 0) {
            roundsLeft = 0;
            roundAt = Nanos.NEVER;
        }
        reschedule();
    }

    /** How many more witnesses of whom this is true than false. */
    private int lead(Predicate<Witness> vote) {
        int lead = 0;
        for (Witness witness : witnesses) {
            if (witness.isOfUse()) {
                lead += vote.test(witness) ? 1 : -1;
            }
        }
        return lead;
    }

    private void alert(long now) {
        if (!congested && !isAlert() && now - alertedAt > BETWEEN_ALERTS_NANOS) {
            alertedAt = now;
            roundsLeft = MOST_ROUNDS;
            roundAt = now;
        }
    }

    private void reschedule() {
        dueAt = roundAt;
        for (Witness witness : witnesses) {
            dueAt = Math.min(dueAt, witness.overdueAt());
        }
    }
}
