package io.kith.tracker.overlay;

import com.google.protobuf.ByteString;
import io.kith.protocol.crypto.Suite;
import io.kith.protocol.gossip.EventLimits;
import io.kith.protocol.gossip.Events;
import io.kith.protocol.gossip.Quota;
import io.kith.protocol.rpc.Event;
import io.kith.protocol.rpc.GossipNews;
import io.kith.protocol.rpc.GossipReport;
import io.kith.protocol.rpc.Notice;
import io.kith.protocol.time.TokenBucket;
import java.time.InstantSource;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;

/**
 * The tracker's part in one world's events. It is made at the world's first event, so a world that has none pays
 * nothing, and it stores nothing: after a hand-over the agents wake another.
 */
public final class Herald {
    /** A world of 50,000 is linked in 2.5 s, and holds up no other world for long. */
    private static final int PLACED_PER_TICK = 1000;
    /** By then a newcomer's blocks and spare uplink are usually known. */
    private static final long SETTLING_MILLIS = 300;

    private final InstantSource calendar;
    private final Overlay overlay;
    private final Registrar registrar;
    private final Quota quota = new Quota();
    private final Map<Integer, Seat> seats = new HashMap<>();
    private final Queue<Seat> arriving = new ArrayDeque<>();
    /** Those who can be linked to nobody, as where nobody lends. They get every event from the tracker. */
    private final Set<Seat> stranded = new LinkedHashSet<>();

    private final Queue<Kept> recent = new ArrayDeque<>();

    private record Kept(String origin, Event event, long atMillis) {}

    private static final class Seat {
        final Node node;
        final TokenBucket accusations = new TokenBucket(0.5, EventLimits.LINKS);
        final long dueMillis;
        boolean arrived;

        Seat(Attendee player, long dueMillis) {
            this.node = new Node(player);
            this.dueMillis = dueMillis;
        }
    }

    /** {@code random} draws the tracker's key, so outside a simulation it must be a secure one. */
    public Herald(
            Collection<? extends Attendee> players,
            Suite suite,
            InstantSource calendar,
            RandomGenerator random,
            long now) {
        this.calendar = calendar;
        this.overlay = new Overlay(new SplittableRandom(random.nextLong()));
        this.registrar = new Registrar(suite.newSigner(random));
        players.stream()
                .sorted(Comparator.comparingLong(player -> -player.spareBytesPerSecond()))
                .forEach(player -> expect(player, 0));
        tick(now);
    }

    /** For each new stream, of a newcomer or of a player who resumes. */
    public void welcome(Attendee player) {
        Seat seat = seats.get(player.member());
        if (seat == null) {
            expect(player, calendar.millis() + SETTLING_MILLIS);
        } else if (seat.arrived) {
            brief(seat);
            news(seat).setLinks(seat.node.describe());
            if (stranded.contains(seat)) {
                catchUp(seat);
            }
        }
    }

    public void remove(Attendee player, long now) {
        Seat seat = seats.remove(player.member());
        if (seat != null) {
            stranded.remove(seat);
            overlay.remove(seat.node);
            publish(now);
            // It may have gone before any link had its last events.
            expire();
            recent.stream().filter(kept -> kept.origin.equals(player.id())).forEach(kept -> enter(kept.event));
        }
    }

    /** Call for each player about once a second. */
    public void review(Attendee player, long now) {
        Seat seat = seats.get(player.member());
        if (seat != null && seat.arrived) {
            overlay.review(seat.node, now);
            publish(now);
            followPlace(seat);
        }
    }

    /** Links those who have arrived. The tree comes first, so that crossings take no hub's room. */
    public void tick(long now) {
        List<Seat> batch = new ArrayList<>();
        while (!arriving.isEmpty()
                && arriving.element().dueMillis <= calendar.millis()
                && batch.size() < PLACED_PER_TICK) {
            Seat seat = arriving.remove();
            if (seat.equals(seats.get(seat.node.player.member()))) {
                seat.arrived = true;
                seat.node.followSpare();
                brief(seat);
                overlay.place(seat.node);
                batch.add(seat);
            }
        }
        batch.forEach(seat -> overlay.cross(seat.node));
        publish(now);
        batch.forEach(this::followPlace);
    }

    public void onReport(Attendee player, GossipReport report, long now) {
        Seat seat = seats.get(player.member());
        if (seat == null) {
            return;
        }
        if (player.maySpeak() && report.getSigningKey().size() == Suite.PUBLIC_KEY_BYTES) {
            if (!seat.arrived) {
                brief(seat);
            }
            news(seat).setPass(registrar.pass(player, report.getSigningKey(), calendar.millis()));
        }
        for (int member : report.getFailingList()) {
            Seat accused = seats.get(member);
            if (accused != null && seat.accusations.take(1, now)) {
                overlay.accuse(seat.node, accused.node, now);
            }
        }
        publish(now);
        // The stream shows whose they are, which is enough to count them. Those who get them check the signatures.
        for (Event event : report.getEventsList()) {
            Events.Read read = Events.read(event);
            if (player.maySpeak()
                    && read != null
                    && read.origin().equals(player.id())
                    && admits(player.id(), read.notice().getAtMillis())) {
                spread(player.id(), read.event(), seat.node.depth == Node.UNPLACED);
            }
        }
    }

    /** False, with nothing sent, if the backend is over its rate. */
    public boolean announce(ByteString payload) {
        EventLimits.checkPayload(payload.size());
        long millis = calendar.millis();
        if (!admits(Events.BACKEND, millis)) {
            return false;
        }
        spread(Events.BACKEND, registrar.announce(Notice.newBuilder().setPayload(payload), millis), true);
        return true;
    }

    /** Tells the world that an ejected player's passes are void. */
    public void revoke(String player) {
        Event revocation = registrar.revoke(player, calendar.millis());
        if (revocation != null) {
            spread(Events.BACKEND, revocation, true);
        }
    }

    private void expect(Attendee player, long dueMillis) {
        Seat seat = new Seat(player, dueMillis);
        seats.put(player.member(), seat);
        arriving.add(seat);
    }

    private boolean admits(String origin, long atMillis) {
        boolean admitted = EventLimits.isTimely(atMillis, calendar.millis()) && quota.mayForward(origin, atMillis);
        if (admitted) {
            quota.count(origin, atMillis, calendar.millis());
        }
        return admitted;
    }

    private void spread(String origin, Event event, boolean intoOverlay) {
        Event onward = event.toBuilder().setHops(event.getAnnounced() ? 1 : 2).build();
        expire();
        recent.add(new Kept(origin, onward, calendar.millis()));
        stranded.forEach(seat -> news(seat).addEvents(onward));
        if (intoOverlay) {
            enter(onward);
        }
    }

    private void enter(Event event) {
        overlay.entrances().forEach(node -> news(node.player).addEvents(event));
    }

    /** Tells each player whose links have changed. */
    private void publish(long now) {
        for (Node node : overlay.takeChanged()) {
            Seat seat = seats.get(node.player.member());
            if (seat != null) {
                node.neighbours().forEach(other -> node.player.meet(other.player, now));
                news(seat).setLinks(node.describe());
                followPlace(seat);
            }
        }
    }

    private void followPlace(Seat seat) {
        if (seat.node.depth != Node.UNPLACED) {
            stranded.remove(seat);
        } else if (stranded.add(seat)) {
            catchUp(seat);
        }
    }

    private void catchUp(Seat seat) {
        expire();
        recent.stream()
                .filter(kept -> kept.atMillis >= seat.node.player.joinedAtMillis())
                .forEach(kept -> news(seat).addEvents(kept.event));
    }

    private void expire() {
        while (!recent.isEmpty() && calendar.millis() - recent.element().atMillis > EventLimits.KEPT_MILLIS) {
            recent.remove();
        }
    }

    private void brief(Seat seat) {
        news(seat).setTerms(registrar.terms(seat.node.player, calendar.millis()));
    }

    private GossipNews.Builder news(Seat seat) {
        return news(seat.node.player);
    }

    private GossipNews.Builder news(Attendee player) {
        return player.news().setNowMillis(calendar.millis());
    }
}
