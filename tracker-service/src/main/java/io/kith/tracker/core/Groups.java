package io.kith.tracker.core;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Who is in which group of one world, joined or not. It binds the pairs who have joined and share a group. */
final class Groups {
    private final World world;
    private final Introductions introductions;
    private final Map<String, Set<String>> membersByGroup = new HashMap<>();
    private final Map<String, List<String>> groupsByPlayer = new HashMap<>();

    Groups(World world, Introductions introductions) {
        this.world = world;
        this.introductions = introductions;
    }

    void set(String id, Set<String> groups, long now) {
        List<String> before = of(id);
        List<String> after = groups.stream().sorted().toList();
        if (after.equals(before)) {
            return;
        }
        for (String group : before) {
            membersByGroup.computeIfPresent(
                    group, (unused, members) -> members.remove(id) && members.isEmpty() ? null : members);
        }
        after.forEach(group -> membersByGroup
                .computeIfAbsent(group, unused -> new LinkedHashSet<>())
                .add(id));
        groupsByPlayer.compute(id, (unused, old) -> after.isEmpty() ? null : after);
        Player player = world.player(id);
        if (player != null) {
            bind(player, now);
        }
    }

    /** Makes the player's bonds what its groups call for, as far as there is room. */
    void bind(Player player, long now) {
        player.lacksMates = false;
        if (player.observer) {
            return;
        }
        Map<Player, Integer> mates = matesOf(player);
        for (Contact contact : player.contacts.values()) {
            Contact mirror = contact.mirror;
            if (mirror != null
                    && (contact.bond | mirror.bond) != 0
                    && !mirror.owner.observer
                    && !mates.containsKey(mirror.owner)) {
                contact.bindBoth(0, now);
            }
        }
        mates.forEach((mate, channels) -> {
            Contact contact = Math.max(player.bonds, mate.bonds) < Tuning.GROUP_MATES
                    ? introductions.introduceBeforeOthers(player, mate, now, now)
                    : player.contacts.get(mate.member);
            player.lacksMates |= contact == null || !contact.bindBoth(channels, now);
        });
    }

    /** Each with the channels on which the two hear each other. */
    private Map<Player, Integer> matesOf(Player player) {
        Map<Player, Integer> mates = new LinkedHashMap<>();
        for (String group : of(player.id)) {
            int channels = world.channels().serving(group);
            for (String id : membersByGroup.getOrDefault(group, Set.of())) {
                Player mate = world.player(id);
                if (channels != 0 && mate != null && mate.member != player.member && !mate.observer) {
                    mates.merge(mate, channels, (some, more) -> some | more);
                }
            }
        }
        return mates;
    }

    private List<String> of(String id) {
        return groupsByPlayer.getOrDefault(id, List.of());
    }
}
