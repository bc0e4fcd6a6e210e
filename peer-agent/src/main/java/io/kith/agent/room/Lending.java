package io.kith.agent.room;

import io.kith.agent.mesh.Contact;
import io.kith.agent.mesh.Directory;
import io.kith.agent.mesh.Tallies;
import io.kith.protocol.reciprocity.Reciprocity;
import io.kith.protocol.rpc.Bridge;
import io.kith.protocol.rpc.Offer;
import io.kith.protocol.rpc.Standing;
import io.kith.protocol.time.Nanos;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * What a tracker and a ledger do for relaying in a world. Offers come from asking a few members at a time what they can
 * spare, and a member's standing is its record with this one alone, since nobody else's word can be checked.
 */
final class Lending implements Directory, Tallies {
    private static final int ASKED_AT_ONCE = 12;

    private final Map<Contact, Account> accounts = new HashMap<>();
    private final Set<Integer> asked = new HashSet<>();
    private boolean wanted;
    private int turn;
    private long askedAt = Nanos.LONG_AGO;

    private static final class Account {
        long gave;
        long took;
    }

    @Override
    public void wantOffers(int bytesPerSecond, boolean scarce) {
        wanted = true;
    }

    /** Every member has been introduced to every other already. */
    @Override
    public void bridge(Bridge bridge) {}

    @Override
    public void wantStanding(Contact contact, boolean urgently) {
        Account account = account(contact);
        float ratio = (float) Reciprocity.contributionRatio(account.gave, account.took);
        contact.setStanding(Standing.newBuilder().setPcr(ratio).setScr(ratio).build());
    }

    @Override
    public void handed(Contact relay, int channel, int bytes) {
        account(relay).gave += bytes;
    }

    /** That is a matter between the source and the relay. */
    @Override
    public void received(Contact source, Contact relay, int channel, int bytes) {}

    @Override
    public void lent(Contact source, int bytes) {
        account(source).took += bytes;
    }

    void forget(Contact contact) {
        accounts.remove(contact);
        asked.remove(contact.member());
    }

    void tick(Fellows fellows, Roll roll, Pulses pulses, long now) {
        if (wanted && now - askedAt >= Pulses.WATCH_NANOS) {
            wanted = false;
            askedAt = now;
            List<Fellow> members = fellows.in(roll).stream()
                    .filter(fellow -> fellow.contact.isReachable()
                            && (fellow.member() != roll.host() || roll.ranked().size() <= ASKED_AT_ONCE))
                    .toList();
            for (int i = 0; i < Math.min(ASKED_AT_ONCE, members.size()); i++) {
                Fellow fellow = members.get(Math.floorMod(fellows.self() + turn++, members.size()));
                asked.add(fellow.member());
                pulses.askGently(fellow, now);
            }
        }
    }

    /** The offer in the fellow's latest pulse, if one was asked for. */
    Optional<Offer> offerOf(Fellow fellow) {
        return !asked.remove(fellow.member())
                ? Optional.empty()
                : Optional.of(Offer.newBuilder()
                        .setMember(fellow.member())
                        .setSpareBytesPerSecond(fellow.pulse.getSpareBytesPerSecond())
                        .setCoordinate(
                                fellow.contact.connection().path().coordinate().pack())
                        .build());
    }

    private Account account(Contact contact) {
        return accounts.computeIfAbsent(contact, unused -> new Account());
    }
}
