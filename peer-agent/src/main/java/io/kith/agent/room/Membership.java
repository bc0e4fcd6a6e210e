package io.kith.agent.room;

import io.kith.agent.core.Agent;
import io.kith.protocol.rpc.Endpoint;
import io.kith.protocol.rpc.room.Application;
import io.kith.protocol.rpc.room.Card;
import io.kith.protocol.rpc.room.Pulse;
import io.kith.protocol.rpc.room.RollChange;
import io.kith.protocol.rpc.room.RoomMessage;
import io.kith.protocol.rpc.room.Signed;
import io.kith.protocol.wire.Drop;
import java.util.function.UnaryOperator;
import java.util.random.RandomGenerator;

/**
 * A member's mechanisms, wired together. Messages only change what they know; each then looks at the whole in {@link
 * #review} and does what is due, so that no order of arrival can leave one waiting for an event that has passed.
 */
final class Membership {
    private static final int MOST_SKIPPED = 8;

    final RoomGame game;
    final Papers papers;
    final Fellows fellows;
    final Table table;
    final Pulses pulses;
    final Watch watch;
    final Detours detours;
    final RollReader reader;
    final Succession succession;
    final Snapshots snapshots;
    final Expulsions expulsions;
    final Verdicts verdicts;
    final Panel panel;
    final Interactions interactions;
    final Kicks kicks;
    final Sponsor sponsor;
    final Door door;
    final Leadership leadership;

    private final Agent agent;
    private long now;
    private long reportAt;

    @SuppressWarnings("NullAway") // The parts that are given `this` only keep it.
    Membership(Agent agent, Papers papers, Card card, RoomGame game) {
        RandomGenerator random = agent.mesh().station().random();
        this.agent = agent;
        this.game = game;
        this.papers = papers;
        fellows = new Fellows(agent, papers);
        table = new Table(fellows, Profile.own(papers, card), game);
        detours = new Detours(fellows, table, agent.mesh().fallback());
        pulses = new Pulses(agent.mesh(), fellows, table, detours, this::status);
        watch = new Watch(fellows, table, pulses, detours);
        reader = new RollReader(fellows, table);
        succession = new Succession(fellows, table, pulses);
        snapshots = new Snapshots(fellows, table, pulses, papers, game);
        expulsions = new Expulsions(fellows, table, game);
        verdicts = new Verdicts(fellows, table, papers, expulsions);
        panel = new Panel(fellows, table, pulses, papers, verdicts, game);
        interactions = new Interactions(fellows, table, papers, panel, game);
        kicks = new Kicks(fellows, table, pulses, panel, expulsions);
        sponsor = new Sponsor(fellows, table, expulsions, this::forward);
        door = new Door(fellows, table, expulsions, sponsor, papers.room(), random);
        leadership = new Leadership(this, agent.mesh());
    }

    long now() {
        return now;
    }

    void setTime(long now) {
        this.now = now;
        detours.setTime(now);
    }

    void review() {
        succession.review(now);
        panel.review(now);

        kicks.review(succession.host(), now);
        if (!table.banned().containsKey(table.own().key())) {
            leadership.review(now);
            sponsor.review(succession.host(), now);
        }
    }

    /** Signs a changed card, and sees that the host has it. */
    void describe(UnaryOperator<Card.Builder> change) {
        Card card = table.own().card();
        table.setOwn(Profile.own(
                papers,
                change.apply(card.toBuilder()).setVersion(card.getVersion() + 1).build()));
    }

    /** Repeated until the roll shows it, since the host may change or lose it. */
    void sendCardIfNew() {
        Fellow host = fellows.living(succession.host());
        if (host != null
                && !table.roll().holds(table.own())
                && host.contact.connection().lanes().isIdle()
                && host.requests.take(2, now)) {
            fellows.send(host, RoomMessage.newBuilder().setCard(table.own().signed()), now);
        }
    }

    void onPulse(Fellow from) {
        watch.onPulse(from, succession.host(), now);
        sponsor.consider(from, now);
        Leadership.Duties duties = leadership.duties();
        if (duties != null) {
            duties.clerk().onPulse(from, now);
        }
        int itsHost = from.pulse.getHost();
        if (itsHost == 0
                || itsHost == fellows.self()
                || !isMember(from)
                || (duties == null && from.member() != succession.host())) {
            return;
        }
        Fellow rival = fellows.get(itsHost);
        if (rival == null && !fellows.isGone(itsHost) && from.requests.take(1, now)) {
            fellows.send(from, RoomMessage.newBuilder().setWantCard(itsHost), now);
        } else if (rival != null
                && now - Math.max(rival.heardAt, rival.silentAt) > Pulses.WATCH_NANOS / 2
                && !table.roll().isPresent(itsHost)) {
            pulses.ask(rival, now);
        }
    }

    void onMessage(Fellow from, RoomMessage message) {
        if (message.hasFarewell()) {
            fellows.dismiss(from, now);
            table.refresh(now);
        } else if (message.hasApplication() && !isMember(from)) {
            sponsor.onApplication(from, message.getApplication(), now);
        } else if (isMember(from) || from.member() == succession.host()) {
            onMembersMessage(from, message);
        } else {
            fellows.drop(Drop.UNEXPECTED);
        }
    }

    private void onMembersMessage(Fellow from, RoomMessage message) {
        Leadership.Duties duties = leadership.duties();
        switch (message.getKindCase()) {
            case APPLICATION -> {
                Profile profile = duties == null
                        ? null
                        : fellows.check(message.getApplication().getCard(), from, now);
                if (duties != null && profile != null) {
                    duties.admissions().onApplication(from.member(), message.getApplication(), profile, now);
                }
            }
            case REJECTION -> {
                if (from.member() == succession.host()) {
                    sponsor.onRejection(message.getRejection(), now);
                }
            }
            case ROLL -> onRoll(from, message.getRoll());
            case WANT_ROLL -> {
                if (duties != null) {
                    duties.courier().onWantRoll(from, message.getWantRoll(), now);
                }
            }
            case CARD -> onCard(from, message.getCard());
            case WANT_CARD -> {
                Fellow wanted = fellows.living(message.getWantCard());
                if (wanted != null && wanted.profile != null && from.requests.take(1, now)) {
                    fellows.send(from, RoomMessage.newBuilder().setCard(wanted.profile.signed()), now);
                }
            }
            case SNAPSHOT ->
                snapshots.onSnapshot(
                        from,
                        message.getSnapshot(),
                        succession.host(),
                        duties != null && !duties.recovery().isDone(),
                        now);
            case WANT_SNAPSHOT -> snapshots.onWanted(from, now);
            case ACT -> interactions.onAct(from, message.getAct(), now);
            case CHECKED_ACT -> interactions.onCheckedAct(from, message.getCheckedAct(), now);
            case VOTES -> verdicts.onVotes(from, message.getVotes(), now);
            case CLEARED -> panel.onCleared(from, message.getCleared());
            case EXPELLED -> expulsions.onExpelled(from, message.getExpelled(), now);
            case WANT_VERDICT -> expulsions.onWantVerdict(from, message.getWantVerdict(), now);
            case KICK -> kicks.onKick(from, message.getKick(), succession.host());
            case BROADCAST -> interactions.onBroadcast(from, message.getBroadcast(), now);
            default -> {}
        }
    }

    private void onRoll(Fellow from, RollChange change) {
        if (change.getAfterAbsence() && from.member() == table.roll().host()) {
            expulsions.noteAbsence(now);
        }
        Roll offered = reader.read(from, table.roll().charter(), change, now);
        if (offered != null) {
            if (from.offeredAt > now - Table.RECENT_NANOS
                    && from.offered.id() != table.roll().id()) {
                from.skipped.add(from.offered);
                Bounds.trim(from.skipped, MOST_SKIPPED);
            }
            from.offered = offered;
            from.offeredAt = now;
        }
    }

    private void onCard(Fellow from, Signed card) {
        Profile profile = fellows.check(card, from, now);
        if (profile == null) {
            return;
        }
        if (profile.member() == from.member()) {
            fellows.meet(profile, now);
        } else if (profile.member() == from.pulse.getHost()
                && fellows.get(profile.member()) == null
                && !table.banned().containsKey(profile.key())
                && from.introductions.take(1, now)) {
            Fellow stranger = fellows.meet(profile, now);
            if (stranger != null) {
                table.locate(stranger, Endpoint.getDefaultInstance(), now);
                pulses.ask(stranger, now);
            }
        }
    }

    /** Whether it is, or has been, in a roll of ours. */
    private boolean isMember(Fellow fellow) {
        return fellow.knows.id() != 0 || table.roll().entry(fellow.member()) != null;
    }

    private void forward(int host, Application application, long now) {
        Leadership.Duties duties = leadership.duties();
        Fellow fellow = fellows.living(host);
        Profile profile = duties == null ? null : Profile.check(papers, application.getCard());
        if (duties != null && profile != null) {
            duties.admissions().onApplication(host, application, profile, now);
        } else if (fellow != null) {
            fellows.send(fellow, RoomMessage.newBuilder().setApplication(application), now);
        }
    }

    private Pulse.Builder status(Fellow to) {
        Pulse.Builder pulse = Pulse.newBuilder();
        if (sponsor.isGuest(to) && !isMember(to)) {
            return pulse;
        }
        Roll roll = table.roll();
        pulse.setHost(succession.host())
                .setRoll(roll.id())
                .setTerm(roll.heading().getTerm())
                .setSpareBytesPerSecond(agent.relay().spareBytesPerSecond());
        snapshots.describe(pulse);
        if (succession.isHosting() && (to.pulse.getHost() != fellows.self() || !roll.isPresent(to.member()))) {
            pulse.setStrength(succession.strength(now));
        } else if (to.member() == succession.host() && now >= reportAt && now - to.metAt > Pulses.WATCH_NANOS) {
            reportAt = now + Delays.REPORT_NANOS;
            pulse.addAllRoundTripMillis(Delays.measure(roll, fellows));
        }
        return pulse;
    }
}
