package io.kith.simulator.rooms;

import static io.kith.protocol.time.Nanos.millis;
import static io.kith.protocol.time.Nanos.seconds;

import io.kith.agent.JoinException;
import io.kith.agent.Member;
import io.kith.agent.RoomEvent;
import io.kith.agent.Snapshot;
import io.kith.simulator.rooms.Findings.Count;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Knows who is alive, who lies and who has cheated, and holds what the games were told against that. */
final class Referee {
    static final String KIND = "loot";

    private static final long STEP_NANOS = millis(10);
    private static final long LONGEST_RECOVERY_NANOS = seconds(10);

    /** Ranks move as delays are measured, so a change of them may be on its way at any instant. */
    private static final long RANKS_NANOS = seconds(1);

    private final long seed;
    private final Venue venue;
    private final List<VirtualMember> everyone;
    private final Findings findings;
    private final Set<VirtualMember> liars = new HashSet<>();
    private final Set<VirtualMember> voters = new HashSet<>();
    private final Set<VirtualMember> lateJoiners = new HashSet<>();
    private final Set<String> cheats = new HashSet<>();
    private final Set<String> expelled = new HashSet<>();
    private final Set<String> wronged = new HashSet<>();
    private final Map<VirtualMember, List<VirtualMember>> owedExpulsions = new LinkedHashMap<>();

    private long updates;

    Referee(long seed, Venue venue, List<VirtualMember> everyone, Findings findings) {
        this.seed = seed;
        this.venue = venue;
        this.everyone = everyone;
        this.findings = findings;
    }

    static byte[] fair() {
        return new byte[] {0};
    }

    static int panelSize(int members) {
        return Math.max(3, members / 5);
    }

    /** A liar finds every fair act a cheat, and every cheat fair. */
    void watch(VirtualMember member) {
        member.findsFair = interaction -> {
            findings.add(Count.LYING_VOTES, liars.contains(member) ? 1 : 0);
            return Arrays.equals(interaction.outcome(), fair()) != liars.contains(member);
        };
        member.updateTap = update -> updates++;
        member.eventTap = event -> {
            if (event instanceof RoomEvent.HostChanged changed
                    && changed.host().equals(member.player)
                    && changed.term() > 1) {
                findings.add(Count.MIGRATIONS, 1);
            } else if (event instanceof RoomEvent.Parted parted && parted.how() == RoomEvent.Parting.EXPELLED) {
                onExpulsion(member, parted.player());
            }
        };
    }

    /** The best-ranked, so that they sit on the panel. */
    void chooseLiars(int count) {
        everyone.get(0).table().stream().limit(count).map(this::named).forEach(liars::add);
    }

    void enfranchise(VirtualMember member) {
        voters.add(member);
    }

    void disenfranchise(VirtualMember member) {
        voters.remove(member);
    }

    void noteLateJoin(VirtualMember joiner) {
        lateJoiners.add(joiner);
    }

    void cheat(VirtualMember cheat) {
        List<String> table = cheat.table();
        int size = panelSize(table.size());
        long honest = table.stream()
                .filter(player -> !player.equals(cheat.player))
                .limit(size)
                .map(this::named)
                .filter(member ->
                        member.isPlaying() && !liars.contains(member) && venue.isFar(member) == venue.isFar(cheat))
                .count();
        findings.add(Count.CHEATS, 1);
        if (table.size() >= 4 && honest > size / 2 && hasMajority(cheat)) {
            findings.add(Count.CATCHABLE_CHEATS, 1);
            owedExpulsions.put(cheat, playing());
        }
        cheats.add(cheat.player);
        cheat.interact(KIND, new byte[] {1});
    }

    void timeRecovery(List<VirtualMember> survivors, long acknowledged) {
        long crashedAt = venue.clock.now();
        Map<VirtualMember, Integer> before = new HashMap<>();
        survivors.forEach(member ->
                before.put(member, member.events(RoomEvent.HostChanged.class).size()));
        Function<VirtualMember, Optional<RoomEvent.HostChanged>> news =
                member -> member.events(RoomEvent.HostChanged.class).stream()
                        .skip(before.getOrDefault(member, 0))
                        .reduce((earlier, later) -> later);
        venue.runUntil(
                () -> {
                    List<Optional<String>> hosts = survivors.stream()
                            .filter(VirtualMember::isPlaying)
                            .map(member -> news.apply(member).map(RoomEvent.HostChanged::host))
                            .distinct()
                            .toList();
                    return hosts.size() == 1 && hosts.get(0).isPresent();
                },
                STEP_NANOS,
                LONGEST_RECOVERY_NANOS);
        findings.add(Count.HOST_CRASHES, 1);
        findings.addRecovery(venue.clock.now() - crashedAt);
        for (VirtualMember member : survivors) {
            long held = news.apply(member)
                    .flatMap(RoomEvent.HostChanged::snapshot)
                    .map(Snapshot::version)
                    .orElse(0L);
            if (member.isHost() && held < acknowledged) {
                fault(
                        Count.LOST_SNAPSHOTS,
                        1,
                        member + " took over with snapshot " + held + ", and " + acknowledged + " was acknowledged");
            }
        }
    }

    /** Every member must name the one host, and list exactly those who are playing, with the same attributes. */
    void compare(String after) {
        List<VirtualMember> members = playing();
        List<VirtualMember> hosts =
                members.stream().filter(VirtualMember::isHost).toList();
        if (members.isEmpty()) {
            return;
        }
        VirtualMember host = hosts.isEmpty() ? members.get(0) : hosts.get(0);
        Map<String, Map<String, String>> truth = columns(host);
        truth.keySet().retainAll(members.stream().map(member -> member.player).toList());
        List<VirtualMember> differing = new ArrayList<>(members.stream()
                .filter(member -> !member.session().host().equals(Optional.of(host.player))
                        || truth.size() != members.size()
                        || !columns(member).equals(truth))
                .toList());
        if (differing.isEmpty()) {
            differing.addAll(members);
            venue.runUntil(
                    () -> {
                        differing.removeIf(member ->
                                member.session().members().equals(host.session().members()));
                        return differing.isEmpty();
                    },
                    5 * STEP_NANOS,
                    RANKS_NANOS);
        }
        if (!differing.isEmpty()) {
            fault(
                    Count.DISAGREEMENTS,
                    differing.size(),
                    differing.size() + " of " + members.size() + " members differed after " + after
                            + "; the hosts were " + hosts);
        }
        if (hasMajority(host)) {
            members.forEach(this::enfranchise);
        }
    }

    void finish() {
        findings.add(Count.UPDATES_DELIVERED, updates);
        owedExpulsions.forEach((cheat, witnesses) -> {
            RoomEvent verdict = new RoomEvent.Parted(cheat.player, RoomEvent.Parting.EXPELLED);
            List<VirtualMember> unaware = witnesses.stream()
                    .filter(member -> member.isPlaying() && !member.events.contains(verdict))
                    .toList();
            if (!unaware.isEmpty()) {
                fault(Count.MISSED_CHEATS, 1, cheat + " cheated, and " + unaware.size() + " members did not expel it");
            }
        });
        for (VirtualMember member : everyone) {
            // An expulsion revokes the invite that a late joiner has.
            boolean revoked = lateJoiners.contains(member) && !expelled.isEmpty();
            boolean out = member.end().isPresent()
                    ? !cheats.contains(member.player)
                    : member.isAlive() && !member.isPlaying();
            if (out && !revoked) {
                fault(
                        Count.FAILED_JOINS,
                        1,
                        member + " is not in the room: "
                                + member.end().map(JoinException::getMessage).orElse("it was never admitted"));
            }
        }
    }

    private void onExpulsion(VirtualMember witness, String player) {
        boolean first = expelled.add(player);
        if ((!cheats.contains(player) || (first && !hasMajority(witness))) && wronged.add(player)) {
            fault(
                    Count.WRONG_EXPULSIONS,
                    1,
                    witness + " expelled " + named(player)
                            + (cheats.contains(player) ? " without a majority" : ", who was honest"));
        }
        if (first) {
            // One that is cut off may never hear of it. It is no member now, and a real cheat would not wait to be
            // told.
            venue.clock.after(seconds(1), named(player)::crash);
            findings.add(Count.EXPULSIONS, 1);
            voters.remove(named(player));
        }
    }

    /** Those who have crashed still count against it. One who has just read its own verdict was there for the vote. */
    private boolean hasMajority(VirtualMember of) {
        return 2
                        * voters.stream()
                                .filter(member ->
                                        (!member.host.isDown() || member.end().isPresent())
                                                && venue.isFar(member) == venue.isFar(of))
                                .count()
                > voters.size();
    }

    private List<VirtualMember> playing() {
        return everyone.stream()
                .filter(member -> member.isPlaying() && !expelled.contains(member.player))
                .toList();
    }

    private VirtualMember named(String player) {
        return everyone.stream()
                .filter(member -> member.player.equals(player))
                .findFirst()
                .orElseThrow();
    }

    private static Map<String, Map<String, String>> columns(VirtualMember member) {
        return member.session().members().stream().collect(Collectors.toMap(Member::player, Member::attributes));
    }

    private void fault(Count what, int amount, String description) {
        findings.addFault(
                what, amount, seed, String.format(Locale.ROOT, "At %.2f s, %s", venue.clock.now() / 1e9, description));
    }
}
