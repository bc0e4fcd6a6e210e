package io.kith.sidecar;

import com.google.common.net.HostAndPort;
import io.kith.agent.AddressSharing;
import io.kith.agent.Invite;
import io.kith.agent.JoinOptions;
import io.kith.agent.Kith;
import io.kith.agent.Peer;
import io.kith.agent.PlayerKey;
import io.kith.agent.RoomOptions;
import io.kith.agent.RoomRules;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.function.BiFunction;
import java.util.function.Supplier;

/** The options of a join or a host. One that is unknown or does not apply is refused: it may be a misspelt safeguard. */
final class Options {
    private static final String INVITE_PREFIX = "kith-room.";

    private final Map<String, Value> unread;
    private final JoinOptions agent;
    private boolean asksAboutJoins;
    private boolean asksAboutChecks;

    Options(Value options, Executor callbacks) {
        unread = options.entries();
        JoinOptions join = JoinOptions.defaults().withCallbacksOn(callbacks);
        join = read("uplinkKbps", join, (so, value) -> so.withUplinkKbps(value.small()));
        join = read("lendKbps", join, (so, value) -> so.withLendKbps(value.small()));
        join = read("timeoutMs", join, (so, value) -> so.withTimeout(Duration.ofMillis(value.small())));
        agent = read(
                "addressSharing", join, (so, value) -> so.withAddressSharing(value.oneOf(AddressSharing.values())));
    }

    Supplier<Peer> joining(String ticket) {
        if (!ticket.strip().startsWith(INVITE_PREFIX)) {
            refuseTheRest("a world");
            return () -> Kith.join(ticket, agent);
        }
        RoomOptions member = member();
        refuseTheRest("joining a room");
        return () -> Kith.join(Invite.parse(ticket), member);
    }

    Supplier<Peer> hosting() {
        RoomOptions member = member();
        RoomRules rules = rules();
        refuseTheRest("hosting a room");
        return () -> Kith.host(member, rules);
    }

    boolean asksAboutJoins() {
        return asksAboutJoins;
    }

    boolean asksAboutChecks() {
        return asksAboutChecks;
    }

    private RoomOptions member() {
        asksAboutJoins = read("askJoins", false, (so, value) -> value.flag());
        asksAboutChecks = read("askChecks", false, (so, value) -> value.flag());
        RoomOptions room = RoomOptions.defaults().withAgent(agent);
        room = read("key", room, (so, value) -> so.withKey(PlayerKey.of(value.bytes())));
        room = read("nickname", room, (so, value) -> so.withName(value.text()));
        room = read("attributes", room, (so, value) -> so.withAttributes(value.textsByName()));
        room = read("listen", room, (so, value) -> so.withListenAddress(address(value)));
        return read("publicAddress", room, (so, value) -> so.withPublicAddress(address(value)));
    }

    private RoomRules rules() {
        RoomRules rules = read("channels", RoomRules.defaults(), Options::withChannels);
        rules = read("capacity", rules, (so, value) -> so.withCapacity(value.small()));
        rules = read("ranking", rules, (so, value) -> so.withRanking(value.texts()));
        rules = read("panelPercent", rules, (so, value) -> so.withPanelPercent(value.small()));
        rules = read("checkedKinds", rules, (so, value) -> so.withCheckedKinds(value.texts()));
        rules = read("kicks", rules, (so, value) -> so.withKicks(value.flag()));
        return read(
                "gateway",
                rules,
                (so, value) -> so.withGateway(
                        address(value), take(unread, "admissionKey").text()));
    }

    private static RoomRules withChannels(RoomRules rules, Value channels) {
        RoomRules with = rules;
        for (Value channel : channels.entries().values()) {
            Map<String, Value> fields = channel.entries();
            int priority =
                    fields.containsKey("priority") ? take(fields, "priority").small() : 0;
            with = with.withChannel(channel.name(), take(fields, "maxKbps").small(), priority);
            refuse(fields, "a channel");
        }
        return with;
    }

    private static InetSocketAddress address(Value value) {
        HostAndPort address = HostAndPort.fromString(value.text());
        if (!address.hasPort()) {
            throw value.mustBe("HOST:PORT");
        }
        return new InetSocketAddress(address.getHost(), address.getPort());
    }

    private <T> T read(String name, T soFar, BiFunction<T, Value, T> change) {
        return unread.containsKey(name) ? change.apply(soFar, take(unread, name)) : soFar;
    }

    private static Value take(Map<String, Value> values, String name) {
        Value value = values.remove(name);
        return value == null ? new Value(name, null) : value;
    }

    private void refuseTheRest(String purpose) {
        refuse(unread, purpose);
    }

    private static void refuse(Map<String, Value> rest, String purpose) {
        if (!rest.isEmpty()) {
            throw Refusal.invalid("These are not options for " + purpose + ": " + rest.keySet());
        }
    }
}
