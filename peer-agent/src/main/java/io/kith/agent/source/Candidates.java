package io.kith.agent.source;

import io.kith.agent.mesh.Contact;
import io.kith.agent.mesh.Directory;
import io.kith.agent.mesh.Mesh;
import io.kith.agent.mesh.Reachability;
import io.kith.protocol.rpc.Bridge;
import io.kith.protocol.rpc.LeaseGrant;
import io.kith.protocol.rpc.Offer;
import io.kith.protocol.time.Nanos;
import io.kith.protocol.wire.Coordinate;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The relay candidates that all of an agent's streams share, and the relays that it is avoiding. */
public final class Candidates {
    private static final int MOST = 256;
    /** After this many refusals, the other offers of that time have most likely been taken too. */
    private static final int TELLING_REFUSALS = 2;

    private final Mesh mesh;
    private final Directory directory;
    private final Reachability reachability;
    private final Map<Integer, Candidate> known = new LinkedHashMap<>();
    private final Map<Integer, Long> avoidedUntil = new LinkedHashMap<>();

    private int refusals;
    private long askedAt = Nanos.LONG_AGO;
    private long offeredAt = Nanos.LONG_AGO;

    public Candidates(Mesh mesh, Directory directory, Reachability reachability) {
        this.reachability = reachability;
        this.mesh = mesh;
        this.directory = directory;
    }

    /** A policy removes those that it does not want to keep. */
    public Collection<Candidate> all() {
        return known.values();
    }

    public @Nullable Candidate get(int member) {
        return known.get(member);
    }

    /** When the latest offers came. */
    public long offeredAt() {
        return offeredAt;
    }

    /** Asks for offers, unless some were asked for within {@code maxAgeNanos}. */
    public void refresh(int leastBytesPerSecond, long maxAgeNanos, long now) {
        ask(leastBytesPerSecond, false, maxAgeNanos, now);
    }

    /** As {@link #refresh}, once spare capacity has proved scarce: a single copy will do, even one that another holds. */
    void scrape(int copyBytesPerSecond, long maxAgeNanos, long now) {
        ask(copyBytesPerSecond, true, maxAgeNanos, now);
    }

    /** Asks to be introduced to a candidate ahead of any lease. */
    public void meet(Candidate candidate) {
        directory.bridge(Bridge.newBuilder().setRelay(candidate.member()).build());
    }

    /** Asks for the standing of those that we have been introduced to, so that their index is a real one. */
    public void lookUpStandings() {
        for (Candidate candidate : known.values()) {
            Contact contact = candidate.contact();
            if (contact != null) {
                directory.wantStanding(contact, false);
            }
        }
    }

    public void onOffers(List<Offer> offers, long now) {
        offeredAt = now;
        refusals = 0;
        avoidedUntil.values().removeIf(until -> until <= now);
        for (Offer offer : offers) {
            if (!avoidedUntil.containsKey(offer.getMember())) {
                heard(offer.getMember(), offer.getSpareBytesPerSecond(), now)
                        .setCoordinate(Coordinate.unpack(offer.getCoordinate()));
            }
        }
    }

    /** Drops a candidate, and ignores offers of it until then. */
    public void avoid(int member, long until) {
        known.remove(member);
        avoidedUntil.merge(member, until, Math::max);
        trim(avoidedUntil);
    }

    /** A relay has had nothing for us. Each request costs introductions and probes, so stale offers are not worked through. */
    void onRefusal(long now) {
        if (++refusals == TELLING_REFUSALS) {
            known.values().stream().filter(each -> each.heardAt() <= offeredAt).forEach(each -> each.heard(0, now));
        }
    }

    void onGrant(Contact relay, LeaseGrant grant, long now) {
        Candidate candidate = known.get(relay.member());
        if (candidate != null) {
            candidate.heard(grant.getSpareBytesPerSecond(), now);
        }
    }

    private void ask(int leastBytesPerSecond, boolean scarce, long maxAgeNanos, long now) {
        if (now - askedAt >= maxAgeNanos) {
            askedAt = now;
            directory.wantOffers(leastBytesPerSecond, scarce);
        }
    }

    private Candidate heard(int member, int spareBytesPerSecond, long now) {
        Candidate candidate = known.computeIfAbsent(member, unused -> new Candidate(member, mesh, reachability));
        candidate.heard(spareBytesPerSecond, now);
        trim(known);
        return candidate;
    }

    private static void trim(Map<Integer, ?> oldestFirst) {
        if (oldestFirst.size() > MOST) {
            oldestFirst.remove(oldestFirst.keySet().iterator().next());
        }
    }
}
