package io.kith.gateway.fanout;

import com.google.protobuf.ByteString;
import io.kith.gateway.budget.Budget;
import io.kith.protocol.wire.Drop;
import io.kith.protocol.wire.Frame;
import io.kith.protocol.wire.SealedUpdate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Copies one world's updates and tunnels to their receivers. What comes from a player goes to seats and trunks; what
 * comes from a trunk goes only to seats, so nothing can loop.
 */
final class FanOut {
    private final World world;
    private final Switchboard switchboard;
    private final Usage usage;

    FanOut(World world, Switchboard switchboard, Usage usage) {
        this.world = world;
        this.switchboard = switchboard;
        this.usage = usage;
    }

    /** False if the world's budget dropped the copies for this gateway's players. */
    boolean fromPlayer(Member source, int[] route, SealedUpdate update, long now) {
        if (!mayPublish(source, update)) {
            return true;
        }
        List<PlayerLink> here = new ArrayList<>(route.length);
        Map<Trunk, List<Integer>> elsewhere = new LinkedHashMap<>();
        for (int number : route) {
            Member receiver = find(number);
            if (receiver != null) {
                addIfListening(receiver, update, here);
                for (Trunk trunk : receiver.trunks()) {
                    elsewhere
                            .computeIfAbsent(trunk, unused -> new ArrayList<>())
                            .add(number);
                }
            }
        }
        // Those copies have farther to go, so they leave first.
        elsewhere.forEach((trunk, receivers) -> pass(trunk, source, receivers, update, now));
        return deliver(source, here, update, now);
    }

    void fromPlayer(Member sender, Frame.Tunnel tunnel, long now) {
        Member receiver = find(tunnel.member());
        if (receiver != null) {
            deliver(sender.number(), receiver, tunnel.datagram(), now);
            for (Trunk trunk : receiver.trunks()) {
                trunk.send(
                        new Frame.PassedTunnel(world.id(), sender.number(), tunnel.member(), tunnel.datagram()),
                        0,
                        now);
            }
        }
    }

    void fromTrunk(Frame.Passed passed, long now) {
        Member source = find(passed.source());
        if (source == null || !mayPublish(source, passed.update())) {
            return;
        }
        List<PlayerLink> here = new ArrayList<>(passed.receivers().size());
        for (int number : passed.receivers()) {
            Member receiver = findSeated(number);
            if (receiver != null) {
                addIfListening(receiver, passed.update(), here);
            }
        }
        deliver(source, here, passed.update(), now);
    }

    void fromTrunk(Frame.PassedTunnel tunnel, long now) {
        Member receiver = findSeated(tunnel.receiver());
        if (receiver != null) {
            deliver(tunnel.sender(), receiver, tunnel.datagram(), now);
        }
    }

    /** Each frame names its own receivers, so gateways have no routes to keep in step. */
    private void pass(Trunk trunk, Member source, List<Integer> receivers, SealedUpdate update, long now) {
        Channels.Channel channel = world.channels().get(update.channel());
        long holdNanos = channel == null ? 0 : channel.holdNanos();
        int room = Frame.Passed.room(update);
        for (int start = 0; start < receivers.size(); start += room) {
            List<Integer> some = receivers.subList(start, Math.min(receivers.size(), start + room));
            trunk.send(new Frame.Passed(world.id(), source.number(), some, update), holdNanos, now);
        }
    }

    private boolean deliver(Member source, List<PlayerLink> receivers, SealedUpdate update, long now) {
        if (receivers.isEmpty()) {
            return true;
        }
        Channels.Channel channel = world.channels().get(update.channel());
        if (channel == null) {
            switchboard.drop(Drop.UNKNOWN_CHANNEL);
            return true;
        }
        Frame copy = new Frame.Forwarded(source.number(), update);
        long copies = receivers.size();
        double rank = Budget.rank(channel.channelsBelow(), source.priority());
        if (!world.budget().allows(source.flow(update.channel()), rank, copies * copy.size(), now)) {
            switchboard.drop(Drop.OVER_BUDGET);
            return false;
        }
        world.queued(update.channel(), copies);
        usage.add(source.tally(), copies * update.ciphertext().size(), now);
        for (PlayerLink receiver : receivers) {
            receiver.send(copy, channel.holdNanos(), now);
        }
        return true;
    }

    private void deliver(int sender, Member receiver, ByteString datagram, long now) {
        PlayerLink link = receiver.link();
        if (link == null) {
            return;
        }
        Frame tunnel = new Frame.Tunnel(sender, datagram);
        if (world.budget().allowsTunnel(tunnel.size(), now)) {
            world.tunnelled();
            link.tunnel(tunnel, now);
        } else {
            switchboard.drop(Drop.OVER_BUDGET);
        }
    }

    private boolean mayPublish(Member source, SealedUpdate update) {
        return isAllowed(source.rights().getMayNotPublish(), update);
    }

    /** Only the gateway at which a player sits knows its rights, so that is where they are checked. */
    private void addIfListening(Member receiver, SealedUpdate update, List<PlayerLink> links) {
        PlayerLink link = reachable(receiver);
        if (link != null && isAllowed(receiver.rights().getMayNotListen(), update)) {
            links.add(link);
        }
    }

    private boolean isAllowed(int denied, SealedUpdate update) {
        boolean allowed = (denied >>> update.channel() & 1) == 0;
        if (!allowed) {
            switchboard.drop(Drop.UNEXPECTED);
        }
        return allowed;
    }

    private @Nullable PlayerLink reachable(Member receiver) {
        PlayerLink link = receiver.link();
        if (link != null && link.address() == null) {
            switchboard.drop(Drop.NO_PATH);
            return null;
        }
        return link;
    }

    private @Nullable Member findSeated(int number) {
        Member member = find(number);
        if (member != null && member.link() == null) {
            switchboard.drop(Drop.NO_PATH);
            return null;
        }
        return member;
    }

    private @Nullable Member find(int number) {
        Member member = world.member(number);
        if (member == null) {
            switchboard.drop(Drop.UNKNOWN_PLAYER);
        }
        return member;
    }
}
