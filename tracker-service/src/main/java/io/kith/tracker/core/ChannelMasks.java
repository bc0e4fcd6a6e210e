package io.kith.tracker.core;

import io.kith.protocol.rpc.ChannelNames;
import io.kith.protocol.rpc.ChannelSpec;
import java.util.List;
import java.util.function.Predicate;

/** Picks out a world's channels, as masks with a bit for each channel's number. */
final class ChannelMasks {
    final int all;
    final int personal;
    final int ofGroups;

    private final List<ChannelSpec> channels;

    ChannelMasks(List<ChannelSpec> channels) {
        this.channels = channels;
        all = where(channel -> true);
        personal = where(ChannelSpec::getPersonal);
        ofGroups = where(ChannelSpec::getGroup);
    }

    int serving(String group) {
        return where(channel -> channel.getGroup() && group.startsWith(channel.getGroupPrefix()));
    }

    int outside(ChannelNames allowed) {
        return where(channel -> !allowed.getNamesList().contains(channel.getName()));
    }

    private int where(Predicate<ChannelSpec> test) {
        return channels.stream()
                .filter(test)
                .mapToInt(channel -> 1 << channel.getNumber())
                .sum();
    }
}
