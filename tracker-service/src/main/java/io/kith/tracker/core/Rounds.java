package io.kith.tracker.core;

import io.kith.protocol.rpc.Refusal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** Makes the round of all players and gateways on each tick, for whatever has come due without a message. */
final class Rounds {
    private final Collection<World> worlds;
    private final Gateways gateways;
    private final Reception reception;
    private final Steward steward;
    private final List<Player> circlesDue = new ArrayList<>();
    private long tickedAt;
    private long deafUntil;
    private long sortAt;

    /** {@code worlds} is a live view. */
    Rounds(Collection<World> worlds, Gateways gateways, Reception reception, Steward steward) {
        this.worlds = worlds;
        this.gateways = gateways;
        this.reception = reception;
        this.steward = steward;
    }

    TickPart firstPart() {
        int players = worlds.stream().mapToInt(world -> world.players().size()).sum();
        return new TickPart(0, 1 + players / Tuning.PLAYERS_IN_A_TICK_PART);
    }

    void tick(TickPart part, long now) {
        deafUntil = now - tickedAt > Tuning.PAUSE_NANOS ? now : deafUntil;
        tickedAt = now;
        if (part.isFirst()) {
            gateways.tick(deafUntil, now);
            shareOut();
            if (!part.isLast() && now >= sortAt) {
                sortAt = now + Tuning.SORTING_NANOS;
                worlds.forEach(World::sortByPlace);
            }
        }
        for (World world : worlds) {
            attend(world, part, now);
            world.tick(part, now);
        }
    }

    /** What to ask the social graph about the players that have been visited since the last call. */
    List<CircleQuestion> takeQuestions() {
        List<CircleQuestion> questions = new ArrayList<>();
        for (int from = 0; from < circlesDue.size(); from += Tuning.CIRCLES_PER_REQUEST) {
            int to = Math.min(circlesDue.size(), from + Tuning.CIRCLES_PER_REQUEST);
            questions.add(new CircleQuestion(circlesDue.subList(from, to)));
        }
        circlesDue.clear();
        return questions;
    }

    /** The worlds have one thread and one heap between them. */
    private void shareOut() {
        long inUse = worlds.stream().filter(world -> !world.players().isEmpty()).count();
        long memoryNanos = Introductions.memoryNanos(
                worlds.stream().mapToLong(World::contacts).sum());
        for (World world : worlds) {
            world.work.shared = inUse > 1;
            world.memoryNanos = memoryNanos;
        }
    }

    private void attend(World world, TickPart part, long now) {
        int players = world.players().size();
        // Backwards, because the last player takes the slot of one that expires.
        for (int slot = part.until(players) - 1, first = part.from(players); slot >= first; slot--) {
            Player player = world.players().get(slot);
            if (now - Math.max(player.heardAt, deafUntil) >= Tuning.SILENCE_NANOS) {
                reception.dismiss(player, Refusal.REFUSAL_UNSPECIFIED, "The agent fell silent", now);
                continue;
            }
            steward.attend(player, now);
            if (player.privacy.takeTurnToAsk(world.needsBlocks(), now)) {
                circlesDue.add(player);
            }
        }
    }
}
