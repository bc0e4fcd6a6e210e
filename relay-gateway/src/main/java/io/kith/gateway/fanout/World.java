package io.kith.gateway.fanout;

import static io.kith.protocol.time.Nanos.seconds;

import io.kith.gateway.budget.Budget;
import io.kith.protocol.Limits;
import io.kith.protocol.crypto.Hmac;
import io.kith.protocol.link.Connection;
import io.kith.protocol.rpc.Admit;
import io.kith.protocol.rpc.FromGateway;
import io.kith.protocol.rpc.Placement;
import io.kith.protocol.rpc.Seat;
import io.kith.protocol.rpc.WorldRules;
import io.kith.protocol.wire.DatagramSink;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongList;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One world as this gateway knows it: its rules, the tracker that it obeys, and who sits where. */
final class World {
    /** How long a silent player, or anything that no tracker stands behind, is kept. */
    static final long PATIENCE_NANOS = seconds(60);

    private final String name;
    private final long id;
    private final Switchboard switchboard;
    private final Usage usage;
    private final Int2ObjectMap<Member> members = new Int2ObjectOpenHashMap<>();
    private final Budget budget = new Budget();
    private final FanOut fanOut;
    private Channels channels = new Channels(List.of());
    private @Nullable TrackerLine owner;
    private long epoch;
    private long budgetBytesPerSecond;
    private long neededAt;
    private int seats;
    private long copiesSent;
    private long bytesSent;
    private long tunnelled;
    private long controlDatagramBytes;
    private final long[] copiesByChannel = new long[Limits.CHANNELS];

    World(String name, Switchboard switchboard, Usage usage, long now) {
        byte[] hash = Hmac.keyedWith("kith 1 world".getBytes(StandardCharsets.US_ASCII))
                .doFinal(name.getBytes(StandardCharsets.UTF_8));
        this.name = name;
        this.id = ByteBuffer.wrap(hash).getLong();
        this.switchboard = switchboard;
        this.usage = usage;
        this.fanOut = new FanOut(this, switchboard, usage);
        this.neededAt = now;
    }

    String name() {
        return name;
    }

    /** What gateways call it among themselves. */
    long id() {
        return id;
    }

    long epoch() {
        return epoch;
    }

    int seats() {
        return seats;
    }

    Channels channels() {
        return channels;
    }

    Budget budget() {
        return budget;
    }

    FanOut fanOut() {
        return fanOut;
    }

    Collection<Member> members() {
        return members.values();
    }

    @Nullable
    Member member(int number) {
        return members.get(number);
    }

    Counters.OfWorld counters() {
        return new Counters.OfWorld(
                seats, copiesSent, bytesSent, controlDatagramBytes, tunnelled, LongList.of(copiesByChannel.clone()));
    }

    boolean isOwnedBy(TrackerLine line) {
        return line.equals(owner);
    }

    /** A world whose owner is gone is about to get another, if any tracker is left to take it. */
    boolean awaitsMoves(boolean anyTrackerCanMove) {
        boolean canMove = (owner != null && isOwnerOpen()) ? owner.canMovePlayers() : anyTrackerCanMove;
        // Room for some of the players is not room for all, and those who are on their way still finish.
        return (seats > 0 && canMove) || (isOwnerOpen() && members().stream().anyMatch(Member::isMoving));
    }

    /** Takes the rules, and their sender as the owner, unless a higher epoch has been seen. */
    void obey(TrackerLine line, WorldRules rules, long now) {
        if (rules.getEpoch() < epoch) {
            return;
        }
        if (!isOwnedBy(line) || rules.getEpoch() > epoch) {
            members().forEach(member -> member.awaitConfirmation(now + PATIENCE_NANOS));
        }
        owner = line;
        epoch = rules.getEpoch();
        channels = new Channels(rules.getChannelsList());
        budgetBytesPerSecond = rules.getBudgetBytesPerSecond();
        shareBudget(now);
    }

    /** The player's link, kept or new. Null, with nothing changed, if it cannot be seated. */
    @Nullable
    PlayerLink admit(Admit admit, boolean hasRoom, long now) {
        Member member = memberFor(admit.getSeat(), admit.getPlayer());
        PlayerLink old = member == null ? null : member.link();
        if (member == null || (old == null && !hasRoom)) {
            return null;
        }
        PlayerLink link = old;
        if (link == null || !link.isHeldBy(admit)) {
            Connection connection = switchboard.connect(admit.getPublicKey(), switchboard.freshSalt());
            if (connection == null) {
                return null;
            }
            unseat(member);
            link = new PlayerLink(switchboard, connection, this, member, admit, now);
            switchboard.add(link);
            seats++;
        }
        member.seat(link);
        members.put(member.number(), member);
        return link;
    }

    void place(Placement placement, List<Trunk> trunks) {
        Member member = memberFor(placement.getSeat(), placement.getPlayer());
        if (member != null) {
            member.place(trunks);
            members.put(member.number(), member);
            forgetIfGone(member);
        }
    }

    void release(int number, long now) {
        Member member = members.get(number);
        PlayerLink link = member == null ? null : member.link();
        if (member != null && link != null) {
            link.flush(now);
            unseat(member);
            forgetIfGone(member);
        }
    }

    void close(long now) {
        members().forEach(this::unseat);
        members.clear();
        owner = null;
        epoch = 0;
        neededAt = now;
    }

    void report(FromGateway.Builder message) {
        if (owner != null) {
            owner.send(message);
        }
    }

    void tunnelled() {
        tunnelled++;
    }

    void queued(int channel, long copies) {
        copiesByChannel[channel] += copies;
    }

    void sent(int wireBytes, DatagramSink.Load load) {
        controlDatagramBytes += load.updates() == 0 ? wireBytes : 0;
        copiesSent += load.updates();
        bytesSent += wireBytes;
        budget.spent(wireBytes, load);
    }

    void expire(long now) {
        FromGateway.Builder report = FromGateway.newBuilder();
        // Not List.copyOf: with that inlined here, the optimising compiler of OpenJDK 17.0.15 has crashed the JVM.
        for (Member member : new ArrayList<>(members())) {
            PlayerLink link = member.link();
            if (link != null && (link.isSilent(now) || member.isSeatLapsed(now))) {
                report.addLost(link.seat());
                unseat(member);
            }
            if (member.isPlacementLapsed(now)) {
                member.place(List.of());
            }
            forgetIfGone(member);
        }
        if (report.getLostCount() > 0) {
            report(report);
        }
        if (seats > 0 || isOwnerOpen()) {
            neededAt = now;
        }
        shareBudget(now);
    }

    boolean isAbandoned(long now) {
        return now - neededAt >= PATIENCE_NANOS;
    }

    /** Takes this gateway's part of the budget. A player who is moving sits twice, so the parts add up to the whole. */
    private void shareBudget(long now) {
        double elsewhere =
                members().stream().mapToInt(member -> member.trunks().size()).sum();
        double here = Math.max(1, seats);
        budget.limit(budgetBytesPerSecond * here / (here + elsewhere), now);
    }

    /** The known member, or a new one that is not yet in the table. Null if the world is full. */
    private @Nullable Member memberFor(Seat seat, String player) {
        Member member = members.get(seat.getMember());
        // Those who have left linger for a while after a change of owner, hence the margin.
        if (member == null && members.size() < 2 * Limits.WORLD_PLAYERS) {
            return new Member(seat.getMember(), usage.open(player));
        }
        if (member != null && !player.isEmpty() && !member.player().equals(player)) {
            member.reassign(usage.open(player));
        }
        return member;
    }

    private boolean isOwnerOpen() {
        return owner != null && owner.isOpen();
    }

    private void unseat(Member member) {
        PlayerLink link = member.link();
        if (link != null) {
            switchboard.remove(link);
            member.seat(null);
            seats--;
        }
    }

    private void forgetIfGone(Member member) {
        if (member.link() == null && member.trunks().isEmpty()) {
            members.remove(member.number());
        }
    }
}
