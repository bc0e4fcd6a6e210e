package io.kith.tracker.core;

import io.kith.protocol.rpc.Endpoint;
import io.kith.protocol.rpc.GatewayIntroduction;
import io.kith.protocol.rpc.Held;
import io.kith.protocol.rpc.Hello;
import io.kith.protocol.rpc.Introduction;
import io.kith.protocol.rpc.Offers;
import io.kith.protocol.rpc.Proximity;
import io.kith.protocol.rpc.Reach;
import io.kith.protocol.rpc.Rights;
import io.kith.protocol.rpc.ToAgent;
import io.kith.protocol.rpc.Welcome;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What an agent believes, given the messages that it has been sent. It fails on one that makes no sense. */
public class AgentView {
    public final Map<Integer, Introduction> contacts = new LinkedHashMap<>();
    public final Map<Integer, List<Endpoint>> addresses = new HashMap<>();
    public final Map<Integer, Proximity> proximities = new HashMap<>();
    public final List<ToAgent> messages = new ArrayList<>();
    public Welcome welcome = Welcome.getDefaultInstance();
    public GatewayIntroduction gateway = GatewayIntroduction.getDefaultInstance();
    public Offers offers = Offers.getDefaultInstance();
    public String token = "";
    public boolean watched;
    public Rights rights = Rights.getDefaultInstance();

    public synchronized void apply(ToAgent message) {
        messages.add(message);
        if (message.hasWelcome()) {
            welcome = message.getWelcome();
            token = welcome.getToken();
            rights = Rights.getDefaultInstance();
        }
        rights = message.hasRights() ? message.getRights() : rights;
        token = message.getRenewedToken().isEmpty() ? token : message.getRenewedToken();
        gateway = message.hasGateway() ? message.getGateway() : gateway;
        offers = message.hasOffers() ? message.getOffers() : offers;
        watched = message.hasWatched() ? message.getWatched() : watched;
        for (int member : message.getForgottenList()) {
            requireKnown(member);
            contacts.remove(member);
            addresses.remove(member);
            proximities.remove(member);
        }
        for (Introduction introduction : message.getIntroductionsList()) {
            contacts.put(introduction.getMember(), introduction);
            addresses.put(introduction.getMember(), introduction.getAddressesList());
        }
        for (Reach reach : message.getReachesList()) {
            requireKnown(reach.getMember());
            addresses.put(reach.getMember(), reach.getAddressesList());
        }
        for (Proximity proximity : message.getProximitiesList()) {
            requireKnown(proximity.getMember());
            proximities.put(proximity.getMember(), proximity);
        }
    }

    public synchronized int member() {
        return welcome.getMember();
    }

    public synchronized boolean knows(AgentView other) {
        return contacts.containsKey(other.welcome.getMember());
    }

    public synchronized int audience(AgentView other) {
        return proximity(other.welcome.getMember()).getAudience();
    }

    public synchronized Proximity proximity(AgentView other) {
        return proximity(other.welcome.getMember());
    }

    public synchronized int near(AgentView other) {
        return proximity(other.welcome.getMember()).getNear();
    }

    public synchronized List<Endpoint> addressesOf(AgentView other) {
        return addresses.getOrDefault(other.welcome.getMember(), List.of());
    }

    public synchronized long receivers() {
        return proximities.values().stream()
                .filter(proximity -> proximity.getAudience() != 0)
                .count();
    }

    public synchronized Hello.Builder resumption() {
        Hello.Builder hello = Hello.newBuilder().setToken(token).setGatewaySalt(gateway.getSalt());
        contacts.forEach((member, contact) -> hello.addHeld(Held.newBuilder()
                .setMember(member)
                .setSalt(contact.getSalt())
                .setAudience(proximity(member).getAudience())
                .setNear(proximity(member).getNear())
                .setPlain(proximity(member).toBuilder()
                                .clearMember()
                                .clearAudience()
                                .clearNear()
                                .build()
                                .getSerializedSize()
                        == 0)));
        return hello;
    }

    private Proximity proximity(int member) {
        return proximities.getOrDefault(member, Proximity.getDefaultInstance());
    }

    private void requireKnown(int member) {
        if (!contacts.containsKey(member)) {
            throw new AssertionError("Told of member " + member + ", who was never introduced");
        }
    }
}
