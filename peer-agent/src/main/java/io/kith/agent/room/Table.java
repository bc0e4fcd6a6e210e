package io.kith.agent.room;

import static io.kith.protocol.time.Nanos.millis;
import static io.kith.protocol.time.Nanos.seconds;

import com.google.protobuf.ByteString;
import io.kith.agent.Member;
import io.kith.agent.RoomEvent;
import io.kith.protocol.rpc.Endpoint;
import io.kith.protocol.rpc.room.Line;
import io.kith.protocol.time.Nanos;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * This member's copy of the player table: the host's latest roll, less those whom it knows to have left or to have been
 * expelled. It remembers recent rolls too, since changes and votes refer to them, and it tells the game what changes.
 */
final class Table {
    /** How long a roll that has been replaced still serves to judge by. */
    static final long RECENT_NANOS = seconds(12);

    private static final int MOST_REMEMBERED = 96;

    private final Fellows fellows;
    private final RoomGame game;
    private final Deque<Replaced> history = new ArrayDeque<>();
    private final Map<Integer, Entry> shown = new LinkedHashMap<>();
    private final Map<ByteString, RoomEvent.Parting> banned = new LinkedHashMap<>();
    private Roll roll = Roll.EMPTY;
    private Profile own;
    private long adoptedAt;

    private record Replaced(Roll roll, long at) {}

    Table(Fellows fellows, Profile own, RoomGame game) {
        this.fellows = fellows;
        this.own = own;
        this.game = game;
    }

    Roll roll() {
        return roll;
    }

    Profile own() {
        return own;
    }

    void setOwn(Profile own) {
        this.own = own;
    }

    /** The room's age, which a roll's heading tells and this member's clock carries on. */
    long clockMillis(long now) {
        return roll.heading().getClockMillis() + (now - adoptedAt) / millis(1);
    }

    /** The rolls that this member has held at or after that time, newest first. */
    List<Roll> heldSince(long since) {
        List<Roll> rolls = new ArrayList<>(List.of(roll));
        history.descendingIterator().forEachRemaining(old -> {
            if (old.at >= since) {
                rolls.add(old.roll);
            }
        });
        return rolls;
    }

    @Nullable
    Roll held(long id, long since) {
        return roll.id() == id
                ? roll
                : heldSince(since).stream()
                        .filter(old -> old.id() == id)
                        .findFirst()
                        .orElse(null);
    }

    /** The keys of those who were expelled or kicked, oldest first. */
    Map<ByteString, RoomEvent.Parting> banned() {
        return banned;
    }

    /** Whether it is in the table that the game sees. */
    boolean shows(int member) {
        return shown.containsKey(member);
    }

    List<Member> members() {
        return roll.ranked().stream()
                .filter(each -> shows(each.entry().member()))
                .map(Table::member)
                .toList();
    }

    void remember(Roll replaced, long now) {
        history.add(new Replaced(replaced, now));

        Bounds.trim(history, MOST_REMEMBERED);
    }

    /** Returns the fellows who have become present. */
    List<Fellow> adopt(Roll next, long now) {
        Roll old = roll;
        remember(old, now);
        roll = next;
        adoptedAt = now;
        List<Fellow> seated = new ArrayList<>();
        for (Entry entry : next.entries()) {
            boolean changed = !entry.equals(old.entry(entry.member()));
            Fellow fellow = changed ? fellows.meet(entry.profile(), now) : fellows.get(entry.member());
            if (fellow == null) {
                continue;
            }
            if (changed) {
                locate(fellow, entry.line().getSeen(), now);
            }
            if (entry.isPresent() && !old.isPresent(entry.member())) {
                seat(fellow, now);
                seated.add(fellow);
            }
            if (entry.isPresent() && next.host() != fellows.self()) {
                fellow.shared = next;
            }
            // The host keeps this as it sends.
            if (entry.isPresent() && (next.host() != fellows.self() || fellow.knows.id() == 0)) {
                fellow.knows = next;
            }
        }
        refresh(now);
        return seated;
    }

    void locate(Fellow fellow, Endpoint seen, long now) {
        Entry self = roll.entry(fellows.self());
        if (fellow.profile != null) {
            Endpoint ownSeen =
                    self == null ? Endpoint.getDefaultInstance() : self.line().getSeen();
            fellows.setAddresses(fellow, Addresses.toProbe(seen, fellow.profile, ownSeen, own), now);
        }
    }

    /** Brings the game and the streams' audience into line. */
    void refresh(long now) {
        List<String> lost = new ArrayList<>();
        for (Entry old : List.copyOf(shown.values())) {
            if (!isVisible(roll.entry(old.member()))) {
                shown.remove(old.member());
                setAudience(old.member(), 0, now);
                boolean left = fellows.isGone(old.member());
                RoomEvent.Parting how = banned.getOrDefault(
                        old.profile().key(), left ? RoomEvent.Parting.LEFT : RoomEvent.Parting.LOST);
                game.onEvent(new RoomEvent.Parted(old.profile().player(), how));
                if (how == RoomEvent.Parting.LOST && roll.entry(old.member()) != null) {
                    lost.add(old.profile().player());
                }
            }
        }
        for (Roll.Ranked each : roll.ranked()) {
            if (isVisible(each.entry())) {
                show(each, now);
            }
        }
        if (!lost.isEmpty()) {
            game.onEvent(new RoomEvent.Split(List.copyOf(lost), roll.hasMajority()));
        }
    }

    private void show(Roll.Ranked ranked, long now) {
        Entry entry = ranked.entry();
        Entry old = shown.put(entry.member(), entry);
        if (old == null) {
            game.onEvent(new RoomEvent.Joined(member(ranked)));
            setAudience(
                    entry.member(),
                    roll.charter().getChannelsList().stream()
                            .mapToInt(channel -> 1 << channel.getNumber())
                            .reduce(0, (a, b) -> a | b),
                    now);
        } else if (old.profile().id() != entry.profile().id()
                && !old.profile().attributes().equals(entry.profile().attributes())) {
            game.onEvent(new RoomEvent.Changed(member(ranked)));
        }
    }

    private void seat(Fellow fellow, long now) {
        if (fellow.knows.id() != 0) {
            fellows.reopen(fellow, now);
            fellows.hasten(fellow, now);
        }
        fellow.seatedAt = now;
        fellow.silentAt = Nanos.LONG_AGO;
    }

    private boolean isVisible(@Nullable Entry entry) {
        return entry != null
                && entry.isPresent()
                && !fellows.isGone(entry.member())
                && !banned.containsKey(entry.profile().key());
    }

    private void setAudience(int member, int channels, long now) {
        Fellow fellow = fellows.get(member);
        if (fellow != null) {
            fellows.setAudience(fellow, channels, now);
        }
    }

    private static Member member(Roll.Ranked ranked) {
        Profile profile = ranked.entry().profile();
        Line line = ranked.entry().line();
        return new Member(
                profile.player(),
                profile.card().getName(),
                profile.attributes(),
                ranked.rank(),
                Duration.ofMillis(Integer.toUnsignedLong(line.getDelayMillis())),
                Duration.ofMillis(line.getJoinedMillis()));
    }
}
