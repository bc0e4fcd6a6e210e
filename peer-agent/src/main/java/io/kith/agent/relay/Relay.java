package io.kith.agent.relay;

import static io.kith.protocol.time.Nanos.millis;
import static io.kith.protocol.time.Nanos.seconds;

import io.kith.agent.mesh.Channels;
import io.kith.agent.mesh.Contact;
import io.kith.agent.mesh.Cost;
import io.kith.agent.mesh.Directory;
import io.kith.agent.mesh.Mesh;
import io.kith.agent.mesh.Reachability;
import io.kith.agent.mesh.Tallies;
import io.kith.protocol.Limits;
import io.kith.protocol.rpc.ChannelSpec;
import io.kith.protocol.rpc.Control;
import io.kith.protocol.rpc.LeaseGrant;
import io.kith.protocol.rpc.LeaseRequest;
import io.kith.protocol.time.TokenBucket;
import io.kith.protocol.wire.Drop;
import io.kith.protocol.wire.Frame;
import io.kith.protocol.wire.SealedUpdate;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Grants leases, keeps their sources informed, and forwards what the leases allow. */
public final class Relay {
    private static final int MOST_LOANS = 256;
    private static final double RATE_DRIFT = 1.04;
    /** How often loans are looked at while each has all that it asked for, and paths to all its receivers. */
    private static final long SETTLED_REVIEW_NANOS = millis(400);

    private static final int MOST_LISTED = Frame.Handover.room(0);

    /** A source that has crashed, or hoards, loses its lease after this long. */
    private static final long UNUSED_NANOS = seconds(5);

    /** What a copy has typically waited on its source's uplink. */
    private static final long UPSTREAM_WAIT_NANOS = millis(10);

    /** A full relay must choose, so it waits this long to learn a new source's standing before it says no. */
    private static final long STANDING_WAIT_NANOS = millis(500);

    private final Mesh mesh;
    private final Channels channels;
    private final Directory directory;
    private final Reachability reachability;
    private final int mostBytesPerSecond;
    private final Tallies tallies;
    private final RelayPolicy policy;
    private final List<Loan> loans = new ArrayList<>();

    /** Grants under notice overlap the new ones. However sources play on that, the player's limit holds over time. */
    private final TokenBucket limit;

    private long lendableBytesPerSecond;
    private long grantedBytesPerSecond;
    private long reviewAt;
    private long lentBytes;

    public Relay(
            Mesh mesh,
            Channels channels,
            Directory directory,
            Reachability reachability,
            Tallies tallies,
            RelayPolicy policy,
            int mostBytesPerSecond) {
        this.tallies = tallies;
        this.limit = new TokenBucket(mostBytesPerSecond, mostBytesPerSecond);
        this.mostBytesPerSecond = mostBytesPerSecond;
        this.channels = channels;
        this.reachability = reachability;
        this.mesh = mesh;
        this.directory = directory;
        this.policy = policy;
    }

    public void onRequest(Contact source, LeaseRequest request, long now) {
        if (request.getCopies() < 0
                || request.getCopies() > MOST_LISTED
                || request.getReceiversCount() > MOST_LISTED
                || request.getCopyBytesPerSecond() < Frame.Relayed.OVERHEAD_BYTES
                || request.getUpdatesPerSecond() < 0
                || request.getChannel() < 0
                || request.getChannel() >= Limits.CHANNELS) {
            mesh.station().drop(Drop.MALFORMED);
            return;
        }
        Loan loan = loan(source, request.getChannel());
        int cost = Cost.of(request.getCopyBytesPerSecond(), request.getUpdatesPerSecond(), mesh);
        if (loan != null) {
            loan.update(request, cost, now);
        } else if (loans.size() < MOST_LOANS && source.sharesAddress()) {
            loans.add(new Loan(source, request, cost, now));
        }
        reviewAt = now;
        review(lendableBytesPerSecond, now);
        Loan reviewed = loan(source, request.getChannel());
        directory.wantStanding(source, reviewed != null && awaitsStanding(reviewed, now));
    }

    /** The fan-out: one copy for each addressee, as far as the lease goes. */
    public void forward(Contact source, Frame.Handover handover, long now) {
        SealedUpdate update = handover.update().kept();
        Loan loan = loan(source, update.channel());
        ChannelSpec channel = channels.get(update.channel());
        int copyBytes = Frame.Relayed.bytesOnWire(update.ciphertext().size());
        int cost = Cost.of(copyBytes, 1, mesh);
        int copies = 0;
        for (Frame.Addressee addressee : handover.addressees()) {
            Contact receiver = mesh.contact(addressee.member());
            if (loan == null || channel == null || ++copies > loan.allowedCopies(now)) {
                mesh.station().drop(Drop.NO_LEASE);
            } else if (receiver == null || !receiver.isReachable()) {
                mesh.station().drop(Drop.NO_PATH);
            } else if (!loan.spend(cost, now) || !limit.take(copyBytes, now)) {
                mesh.station().drop(Drop.RATE_LIMITED);
            } else {
                loan.usedAt = now;
                long deadline = now - UPSTREAM_WAIT_NANOS - (source.roundTripNanos() + receiver.roundTripNanos()) / 2;
                if (mesh.uplink()
                        .send(
                                receiver,
                                new Frame.Relayed(source.member(), addressee.tag(), update),
                                deadline,
                                channel.getPriority(),
                                Channels.holdUntil(channel, now))) {
                    lentBytes += update.ciphertext().size();
                    tallies.lent(source, update.ciphertext().size());
                }
            }
        }
    }

    /** Fits the loans into what can be lent now, and tells each source what has changed for it. */
    public void review(long freeBytesPerSecond, long now) {
        // A stream may run a little over its stated rate before its source asks again, and must still fit the limit.
        long lendable = Math.min(freeBytesPerSecond, (long) (mostBytesPerSecond / RATE_DRIFT));
        boolean due = now >= reviewAt || lendable != lendableBytesPerSecond;
        lendableBytesPerSecond = lendable;
        if (loans.isEmpty() || !due) {
            return;
        }
        for (Loan loan : loans) {
            if (loan.granted() == 0) {
                loan.usedAt = now;
            } else if (now - loan.usedAt > UNUSED_NANOS) {
                loan.update(loan.request().toBuilder().setCopies(0).build(), loan.copyBytesPerSecond(), now);
                loan.revoked = true;
            }
        }
        boolean answering = policy.allocate(loans, lendableBytesPerSecond, now);
        grantedBytesPerSecond = 0;
        for (Loan loan : loans) {
            grantedBytesPerSecond += loan.agree();
        }
        boolean settled = policy.ranksAtOnce();
        for (Loan loan : loans) {
            inform(loan, answering && !awaitsStanding(loan, now), now);
            settled &= loan.isSettled();
        }
        reviewAt = settled ? now + SETTLED_REVIEW_NANOS : now;
        loans.removeIf(loan -> loan.asked() == 0 && loan.allowedCopies(now) == 0);
    }

    public void forget(Contact contact) {
        loans.removeIf(loan -> loan.source().equals(contact));
        grantedBytesPerSecond =
                loans.stream().mapToLong(Loan::grantedBytesPerSecond).sum();
        reviewAt = 0;
    }

    /** What to offer. A relay that few can reach offers nothing, and still serves those who ask. */
    public int spareBytesPerSecond() {
        return reachability.isWalledIn() ? 0 : (int) Math.max(0, lendableBytesPerSecond - grantedBytesPerSecond);
    }

    /** What to offer besides, to those who have lent. */
    public int yieldableBytesPerSecond() {
        return (int) policy.heldByTakersBytesPerSecond(loans);
    }

    public long grantedBytesPerSecond() {
        return grantedBytesPerSecond;
    }

    /** Whether no source relies on this relay any more. */
    public boolean isIdle(long now) {
        return loans.stream().allMatch(loan -> loan.allowedCopies(now) == 0);
    }

    /** Whether nothing is waiting on a path, a standing or a grant. */
    public boolean isCalm(long now) {
        return loans.isEmpty() || now < reviewAt;
    }

    public long lentBytes() {
        return lentBytes;
    }

    private boolean awaitsStanding(Loan loan, long now) {
        return policy.ranksAtOnce()
                && loan.granted() < loan.asked()
                && !loan.source().isRated()
                && now - loan.openedAt() < STANDING_WAIT_NANOS;
    }

    private void inform(Loan loan, boolean answering, long now) {
        LeaseRequest request = loan.request();
        LeaseGrant told = loan.told;
        boolean unanswered = told == null || told.getSerial() != request.getSerial();
        boolean released = request.getCopies() == 0 && !loan.revoked;
        if (released || (unanswered ? !answering : told != null && !isOutdated(told, loan))) {
            return;
        }
        LeaseGrant.Builder grant = LeaseGrant.newBuilder()
                .setChannel(request.getChannel())
                .setSerial(request.getSerial())
                .setCopies(loan.granted())
                .setSpareBytesPerSecond(spareBytesPerSecond())
                .setYieldableCopies(yieldableCopies(loan));
        for (int i = 0; i < request.getReceiversCount(); i++) {
            grant.addRoundTripMillis(roundTripMillis(request.getReceivers(i)));
        }
        loan.told = grant.build();
        mesh.uplink().tell(loan.source(), Control.newBuilder().setLeaseGrant(grant), now);
    }

    private boolean isOutdated(LeaseGrant told, Loan loan) {
        // A source may change its receivers and repeat its serial.
        if (told.getRoundTripMillisCount() != loan.request().getReceiversCount()) {
            return true;
        }
        for (int i = 0; i < told.getRoundTripMillisCount(); i++) {
            if ((told.getRoundTripMillis(i) == 0)
                    != (roundTripMillis(loan.request().getReceivers(i)) == 0)) {
                return true;
            }
        }
        return told.getCopies() != loan.granted() || (told.getYieldableCopies() == 0 && yieldableCopies(loan) > 0);
    }

    private int yieldableCopies(Loan loan) {
        boolean full = spareBytesPerSecond() < loan.copyBytesPerSecond();
        return full ? (int) (policy.yieldableBytesPerSecond(loans, loan) / loan.copyBytesPerSecond()) : 0;
    }

    private int roundTripMillis(int member) {
        Contact receiver = mesh.contact(member);
        return receiver == null || !receiver.isReachable() ? 0 : (int) (receiver.roundTripNanos() / millis(1)) + 1;
    }

    private @Nullable Loan loan(Contact source, int channel) {
        for (Loan loan : loans) {
            if (loan.source().equals(source) && loan.request().getChannel() == channel) {
                return loan;
            }
        }
        return null;
    }
}
