package io.kith.cli.doctor;

import com.google.common.net.InetAddresses;
import io.kith.agent.JoinException;
import io.kith.agent.PeerStats;
import io.kith.agent.Transport;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;

/** Puts what was observed into words. */
final class Diagnosis {
    /** An idle agent looks no further. */
    private static final int MOST_MEASURED_KBPS = 4000;

    /** Three copies of a stream of 1,000 bytes, ten times a second. */
    private static final int SMALL_KBPS = 256;

    private static final Duration FAR = Duration.ofMillis(150);

    private Diagnosis() {}

    static Finding refusal(JoinException refusal) {
        String said = refusal.getMessage() + ".";
        return switch (refusal.reason()) {
            case UNREACHABLE ->
                Finding.problem(
                        "Tracker",
                        said,
                        "Check that this machine is online and may open TCP connections to that address. If no player can,"
                                + " the studio must check the service's public address, its firewall and its certificate.");
            case EXPIRED ->
                Finding.problem("Ticket", said, "The tracker answers. Get a new ticket, and try again at once.");
            default ->
                Finding.problem("Ticket", said, "The tracker answers, so this is for the game's backend to fix.");
        };
    }

    static Finding service(String name, String target, boolean answers, String loss) {
        return answers
                ? Finding.ok(name, "It takes connections at " + target + ".")
                : Finding.warning(
                        name,
                        "It takes no connection at " + target + ", so " + loss + ".",
                        "Allow TCP to that address, here and in the studio's firewall.");
    }

    static Finding gateway(Transport transport, Duration roundTrip) {
        String after = ", with a round trip of " + Math.max(1, roundTrip.toMillis()) + " ms.";
        return switch (transport) {
            case UDP ->
                roundTrip.compareTo(FAR) > 0
                        ? Finding.warning(
                                "Gateway",
                                "It answers over UDP" + after + " Players will notice that much.",
                                "Turn off any VPN. Otherwise the studio needs a gateway nearer to this player.")
                        : Finding.ok("Gateway", "It answers over UDP" + after);
            case TLS ->
                Finding.warning(
                        "Gateway",
                        "UDP does not get through, and it answers over TLS instead" + after
                                + " The game plays, but everything takes the gateway and one lost packet holds up the rest.",
                        "Allow outgoing UDP on this network, or turn off the VPN. If every player sees this, the studio must"
                                + " open the gateway's UDP port.");
            case NONE ->
                Finding.problem(
                        "Gateway",
                        "No gateway answers, over UDP or over TLS.",
                        "Try another network. If that is no better, the studio must check that a gateway is running, and"
                                + " that its public address and port are right and open.");
        };
    }

    /** One gateway is one point of view, and it takes two to see whether a NAT's port depends on the destination. */
    static Finding nat(InetSocketAddress observed, List<InetSocketAddress> interfaces) {
        if (observed.getAddress().isLoopbackAddress()) {
            return Finding.ok("NAT", "The gateway is on this machine, so this says nothing about its network.");
        }
        String seen = "The gateway sees this player at " + InetAddresses.toUriString(observed.getAddress()) + ":"
                + observed.getPort();
        if (interfaces.contains(observed)) {
            return Finding.ok("NAT", "None. " + seen + ", which is this machine's own address.");
        }
        if (interfaces.stream().anyMatch(own -> own.getPort() == observed.getPort())) {
            return Finding.ok(
                    "NAT",
                    "One that kept the port, as most home routers do. " + seen
                            + ". Direct paths usually work through this kind.");
        }
        return Finding.warning(
                "NAT",
                "One that changed the port. " + seen + ". If it picks another for each destination (a symmetric NAT),"
                        + " most direct paths fail and the gateway carries them. One gateway cannot tell whether it does.",
                "The game plays either way. For direct paths, try without a VPN, on a home line, or with IPv6.");
    }

    static Finding uplink(PeerStats.Line line) {
        String pause = "Pause uploads, backups and video calls on this network, and try again.";
        if (line.congested()) {
            return Finding.warning(
                    "Uplink",
                    "Something else is filling it, which delays every update.",
                    pause + " A router with smart queue management (SQM) cures it for good.");
        }
        if (!line.measured()) {
            return Finding.warning(
                    "Uplink",
                    "The measurement did not settle in time. The agent would use " + line.kbps() + " kbit/s for now.",
                    pause);
        }
        if (line.kbps() >= MOST_MEASURED_KBPS) {
            return Finding.ok(
                    "Uplink", "At least " + MOST_MEASURED_KBPS + " kbit/s, which is as far as this test goes.");
        }
        String usable = "The agent can use about " + line.kbps() + " kbit/s of it.";
        return line.kbps() < SMALL_KBPS
                ? Finding.warning(
                        "Uplink",
                        usable + " Other players and the gateway will carry most of this player's updates.",
                        pause)
                : Finding.ok("Uplink", usable);
    }
}
