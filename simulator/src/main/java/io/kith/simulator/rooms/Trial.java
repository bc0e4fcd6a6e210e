package io.kith.simulator.rooms;

import static io.kith.protocol.time.Nanos.millis;
import static io.kith.protocol.time.Nanos.seconds;

import io.kith.agent.Invite;
import io.kith.agent.RoomRules;
import io.kith.agent.room.RoomLimits;
import io.kith.simulator.platform.FreeSuite;
import io.kith.simulator.rooms.Findings.Count;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;

/** One seed's room: it fills, everyone streams, and three of four kinds of trouble follow one another. */
final class Trial {
    private static final double[] LOSSES = {0, 0.01, 0.02, 0.05};
    private static final int[] UPLINKS_KBPS = {512, 1000, 1000, 1000, 2000};
    private static final double SPREAD_MILLIS = 50;
    private static final int UPDATE_BYTES = 64;
    private static final long UPDATE_NANOS = millis(100);
    private static final int SNAPSHOT_BYTES = 1000;
    private static final long SETTLING_NANOS = seconds(3);

    /** The most members that a trial can lose, which the number of liars allows for. */
    private static final int MOST_LOST = 7;

    private final Findings findings = new Findings();
    private final SplittableRandom random;
    private final Venue venue;
    private final Referee referee;
    private final List<VirtualMember> everyone = new ArrayList<>();
    private final int size;
    private boolean streaming;
    private long acknowledged;

    Trial(long seed) {
        random = new SplittableRandom(seed);
        // A room costs the square of its size to play, and most real ones are small. One in ten has over 16 players.
        double place = random.nextDouble();
        size = seed % 100 == 0
                ? RoomLimits.MEMBERS
                : (int) Math.round(seed % 10 == 0 ? 17 * Math.pow(64.0 / 17, place) : 2 * Math.pow(8, place));
        venue = new Venue(random.nextLong(), LOSSES[random.nextInt(LOSSES.length)], SPREAD_MILLIS, new FreeSuite());
        referee = new Referee(seed, venue, everyone, findings);
    }

    Findings play() {
        findings.addRoom(size);
        fill();
        List<Runnable> troubles = new ArrayList<>(List.of(this::crashHost, this::split, this::cheat, this::churn));
        for (int i = 0; i < 3 && playing().size() > 1; i++) {
            troubles.remove(random.nextInt(troubles.size())).run();
        }
        referee.finish();
        return findings;
    }

    private void fill() {
        add().found(RoomRules.defaults().withCheckedKinds(List.of(Referee.KIND)), Map.of());
        while (everyone.size() < size) {
            venue.run(millis(random.nextInt(300)));
            join(any(playing()));
        }
        venue.runUntil(
                () -> everyone.stream()
                        .allMatch(member -> member.isPlaying() && member.table().size() == size),
                millis(250),
                seconds(30));
        // In one larger room in four, one pair in twenty has no direct path.
        if (size >= 8 && random.nextInt(4) == 0) {
            everyone.forEach(one -> everyone.stream()
                    .filter(other -> random.nextInt(40) == 0)
                    .forEach(other -> venue.cut(one.host, other.host)));
        }
        venue.run(seconds(2));
        streaming = true;
        venue.clock.every(millis(500), this::playHostsPart);
        venue.run(seconds(1) + millis(random.nextInt(500)));
        referee.chooseLiars((Referee.panelSize(Math.max(4, size - MOST_LOST)) - 1) / 2);
        everyone.forEach(referee::enfranchise);
    }

    private void crashHost() {
        VirtualMember host = host();
        List<VirtualMember> survivors = new ArrayList<>(playing());
        survivors.remove(host);
        if (survivors.size() > 3 && random.nextInt(10) == 0) {
            VirtualMember bystander = any(survivors);
            survivors.remove(bystander);
            bystander.crash();
        }
        host.crash();
        if (random.nextInt(4) == 0) {
            referee.cheat(any(survivors));
        }
        long crashedAt = venue.clock.now();
        long owed = acknowledged;
        if (size < 63 && random.nextBoolean()) {
            VirtualMember door = any(survivors);
            findings.add(Count.JOINS_DURING_MIGRATION, 1);
            venue.clock.after(millis(random.nextInt(800)), () -> joinLate(door));
        }
        referee.timeRecovery(survivors, owed);
        venue.clock.runUntil(Math.max(venue.clock.now(), crashedAt + SETTLING_NANOS));
        referee.compare("a host's crash");
    }

    private void split() {
        List<VirtualMember> members = playing();
        List<VirtualMember> side = new ArrayList<>();
        for (int count = 1 + random.nextInt(members.size() - 1); side.size() < count; ) {
            side.add(any(
                    members.stream().filter(member -> !side.contains(member)).toList()));
        }
        findings.add(Count.SPLITS, 1);
        venue.split(side);
        long healsAt = venue.clock.now() + millis(300 + random.nextInt(5000));
        if (size < 63 && random.nextInt(3) == 0) {
            VirtualMember door = any(members);
            venue.clock.after(random.nextLong(healsAt - venue.clock.now()), () -> joinLate(door));
        }
        if (random.nextBoolean()) {
            venue.run(random.nextLong(healsAt - venue.clock.now()));
            referee.cheat(any(playing()));
        }
        venue.clock.runUntil(healsAt);
        venue.heal();
        venue.run(SETTLING_NANOS);
        referee.compare("a split");
        // The losing side's acknowledgements are void, so the count starts again from the winner's.
        acknowledged = 0;
        venue.run(millis(600));
    }

    private void cheat() {
        referee.cheat(random.nextInt(3) == 0 ? host() : any(playing()));
        venue.run(SETTLING_NANOS);
        referee.compare("a cheat");
    }

    private void churn() {
        VirtualMember leaver = random.nextBoolean() ? host() : any(playing());
        referee.disenfranchise(leaver);
        leaver.leave();
        any(playing()).act((session, now) -> session.setAttributes(Map.of("level", "2"), now));
        List<VirtualMember> others =
                playing().stream().filter(member -> !member.isHost()).toList();
        if (others.size() > 2 && random.nextBoolean()) {
            any(others).crash();
        }
        venue.run(SETTLING_NANOS);
        referee.compare("a departure");
    }

    /** Hosts save the game, and about once a second somebody does something that is checked and fair. */
    private boolean playHostsPart() {
        List<VirtualMember> members = playing();
        for (VirtualMember member : members) {
            if (member.isHost()) {
                member.save(new byte[SNAPSHOT_BYTES])
                        .thenAccept(version -> acknowledged = version)
                        .exceptionally(unseated -> null)
                        .isDone();
            }
        }
        if (!members.isEmpty() && random.nextBoolean()) {
            any(members).interact(Referee.KIND, Referee.fair());
        }
        return true;
    }

    private void joinLate(VirtualMember door) {
        if (door.isPlaying()) {
            referee.noteLateJoin(join(door));
        }
    }

    private VirtualMember join(VirtualMember door) {
        VirtualMember joiner = add();
        if (venue.isFar(door)) {
            venue.split(List.of(joiner));
        }
        return joiner.join(Invite.parse(door.session().invite().text()), Map.of("level", "1"));
    }

    private VirtualMember add() {
        VirtualMember member = new VirtualMember(
                venue,
                "player " + everyone.size(),
                UPLINKS_KBPS[random.nextInt(UPLINKS_KBPS.length)],
                venue.suite.newSigner(random));
        everyone.add(member);
        referee.watch(member);
        venue.clock.after(
                random.nextLong(UPDATE_NANOS),
                () -> venue.clock.every(UPDATE_NANOS, () -> {
                    if (streaming && member.isPlaying()) {
                        member.publish(new byte[UPDATE_BYTES]);
                    }
                    return member.isAlive();
                }));
        return member;
    }

    private List<VirtualMember> playing() {
        return everyone.stream().filter(VirtualMember::isPlaying).toList();
    }

    private VirtualMember host() {
        return everyone.stream()
                .filter(VirtualMember::isHost)
                .findFirst()
                .orElseGet(() -> playing().get(0));
    }

    private VirtualMember any(List<VirtualMember> members) {
        return members.get(random.nextInt(members.size()));
    }
}
