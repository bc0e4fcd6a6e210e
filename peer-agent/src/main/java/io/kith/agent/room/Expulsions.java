package io.kith.agent.room;

import com.google.protobuf.ByteString;
import io.kith.agent.RoomEvent;
import io.kith.protocol.crypto.Suite;
import io.kith.protocol.rpc.room.Expelled;
import io.kith.protocol.rpc.room.RoomMessage;
import io.kith.protocol.rpc.room.Votes;
import io.kith.protocol.time.Nanos;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Carries out verdicts and kicks, and sees that they reach every member. One who hears of an expulsion asks for the
 * votes and checks them. One who was away, and so never saw that panel, takes the word of a third of the room instead.
 */
final class Expulsions {
    /** Older ones are forgotten. Their invites have long been revoked. */
    private static final int MOST_BANNED = 1024;

    private static final int MOST_TOLD = 64;
    private static final int MOST_ASKED = 3;

    private final Fellows fellows;
    private final Table table;
    private final RoomGame game;
    private final Map<ByteString, Votes> verdicts = new LinkedHashMap<>();
    private final Map<Claim, Set<Integer>> hearsay = new LinkedHashMap<>();
    private final Set<ByteString> spentSecrets = new LinkedHashSet<>();
    private long awayAt = Nanos.LONG_AGO;

    private record Claim(ByteString key, RoomEvent.Parting how) {}

    Expulsions(Fellows fellows, Table table, RoomGame game) {
        this.fellows = fellows;
        this.table = table;
        this.game = game;
    }

    /** This member may have missed rolls that others held. */
    void noteAbsence(long now) {
        awayAt = now;
        List.copyOf(hearsay.keySet()).forEach(claim -> weigh(claim, now));
    }

    /** Whether an expelled player knew this invite secret. */
    boolean isSpent(ByteString secret) {
        return spentSecrets.contains(secret);
    }

    /** @param verdict null for a kick */
    void expel(ByteString key, @Nullable Votes verdict, long now) {
        if (table.banned().containsKey(key)) {
            return;
        }
        if (verdict != null) {
            verdicts.put(key, verdict);
            Bounds.trim(verdicts.keySet(), MOST_TOLD);
        }
        ban(key, verdict == null ? RoomEvent.Parting.KICKED : RoomEvent.Parting.EXPELLED, now);
    }

    Expelled recent() {
        Expelled.Builder told = Expelled.newBuilder();
        table.banned().entrySet().stream()
                .skip(Math.max(0, table.banned().size() - MOST_TOLD))
                .forEach(ban -> add(told, ban.getKey(), ban.getValue()));
        return told.build();
    }

    /** A newcomer takes the room as it finds it. */
    void inherit(Expelled expelled) {
        forEach(expelled, table.banned()::put);
    }

    void tell(Collection<Fellow> seated, long now) {
        if (!table.banned().isEmpty()) {
            fellows.send(seated, RoomMessage.newBuilder().setExpelled(recent()), now);
        }
    }

    void onExpelled(Fellow from, Expelled expelled, long now) {
        forEach(expelled, (key, how) -> {
            if (table.banned().containsKey(key)) {
                return;
            }
            Claim claim = new Claim(key, how);
            Set<Integer> witnesses = hearsay.computeIfAbsent(claim, unused -> new HashSet<>());
            Bounds.trim(hearsay.keySet(), MOST_BANNED);
            if (witnesses.size() < RoomLimits.LINES
                    && witnesses.add(from.member())
                    && witnesses.size() <= MOST_ASKED
                    && how == RoomEvent.Parting.EXPELLED) {
                fellows.send(from, RoomMessage.newBuilder().setWantVerdict(key), now);
            }
            weigh(claim, now);
        });
    }

    void onWantVerdict(Fellow from, ByteString key, long now) {
        Votes verdict = verdicts.get(key);
        if (verdict != null && from.requests.take(1, now)) {
            fellows.send(from, RoomMessage.newBuilder().setVotes(verdict), now);
        }
    }

    private void weigh(Claim claim, long now) {
        Roll roll = table.roll();
        // Nobody shows the votes to the player whom they have expelled.
        boolean cannotCheck = now - awayAt < Table.RECENT_NANOS
                || claim.key.equals(table.own().key());
        long witnesses = hearsay.getOrDefault(claim, Set.of()).stream()
                .filter(member -> roll.entry(member) != null)
                .count();
        if (cannotCheck && roll.isOverAThird(witnesses)) {
            ban(claim.key, claim.how, now);
        }
    }

    private void ban(ByteString key, RoomEvent.Parting how, long now) {
        Roll roll = table.roll();
        hearsay.keySet().removeIf(claim -> claim.key.equals(key));
        table.banned().put(key, how);
        Bounds.trim(table.banned().keySet(), MOST_BANNED);
        if (key.equals(table.own().key())) {

            return;
        }
        Entry entry = roll.entryOf(key);
        if (entry == null || !table.shows(entry.member())) {
            game.onEvent(new RoomEvent.Parted(Papers.player(key), how));
        }
        Set<Fellow> told = new LinkedHashSet<>(fellows.in(roll));
        if (roll.host() == fellows.self()) {
            spentSecrets.add(roll.secret());
        }
        for (Fellow fellow : fellows.all()) {
            if (fellow.profile != null && fellow.profile.key().equals(key)) {
                spentSecrets.add(fellow.knows.secret());

                told.add(fellow);
                fellows.reopen(fellow, now);
                fellows.hasten(fellow, now);
                fellows.dismiss(fellow, now);
            }
        }
        Bounds.trim(spentSecrets, MOST_TOLD);
        fellows.send(told, RoomMessage.newBuilder().setExpelled(add(Expelled.newBuilder(), key, how)), now);
        table.refresh(now);
    }

    private static Expelled.Builder add(Expelled.Builder list, ByteString key, RoomEvent.Parting how) {
        return how == RoomEvent.Parting.KICKED ? list.addKicked(key) : list.addByVerdict(key);
    }

    private static void forEach(Expelled list, BiConsumer<ByteString, RoomEvent.Parting> action) {
        Predicate<ByteString> isKey = key -> key.size() == Suite.PUBLIC_KEY_BYTES;
        list.getByVerdictList().stream()
                .limit(MOST_TOLD)
                .filter(isKey)
                .forEach(key -> action.accept(key, RoomEvent.Parting.EXPELLED));
        list.getKickedList().stream()
                .limit(MOST_TOLD)
                .filter(isKey)
                .forEach(key -> action.accept(key, RoomEvent.Parting.KICKED));
    }
}
