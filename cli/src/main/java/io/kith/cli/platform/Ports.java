package io.kith.cli.platform;

import io.kith.simulator.workload.InputException;
import java.io.IOException;
import java.net.BindException;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.HashSet;
import java.util.Set;

/** The services' ports. They are settled first, so that services which call each other can start side by side. */
record Ports(Pair tracker, Pair socialGraph, Pair ledger, Pair gateway) {
    private static final int PLAYERS_OFFSET = 1000;
    private static final int HIGHEST_FIRST = 65_535 - PLAYERS_OFFSET - 3;

    /** @param players gRPC, or UDP and TLS for the gateway */
    record Pair(int http, int players) {}

    static void checkRange(int first) {
        if (first < 0 || first > HIGHEST_FIRST) {
            throw new InputException("--port is 1 to " + HIGHEST_FIRST + ", or 0 for free ports, not " + first);
        }
    }

    /** HTTP takes four ports from {@code first}, and players the four that are 1,000 higher. 0 picks free ones. */
    static Ports from(int first, InetAddress address) throws IOException {
        Set<Integer> taken = new HashSet<>();
        Pair[] pairs = new Pair[4];
        for (int i = 0; i < pairs.length; i++) {
            int http = first == 0 ? 0 : first + i;
            int players = first == 0 ? 0 : http + PLAYERS_OFFSET;
            pairs[i] = new Pair(claim(http, false, address, taken), claim(players, i == 3, address, taken));
        }
        return new Ports(pairs[0], pairs[1], pairs[2], pairs[3]);
    }

    static int free() throws IOException {
        return probe(0, false, InetAddress.getLoopbackAddress());
    }

    private static int claim(int wanted, boolean udp, InetAddress address, Set<Integer> taken) throws IOException {
        try {
            int port = probe(wanted, udp, address);
            return taken.add(port) ? port : claim(wanted, udp, address, taken);
        } catch (BindException e) {
            throw new InputException((udp ? "UDP and TCP" : "TCP") + " port " + wanted + " on "
                    + address.getHostAddress() + " cannot be used (" + e.getMessage()
                    + "); give another --port, or --port 0 for free ones");
        }
    }

    private static int probe(int port, boolean udp, InetAddress address) throws IOException {
        if (udp) {
            // The gateway takes the TCP port of the same number too, and a free one of those is the harder to find.
            try (DatagramSocket socket = new DatagramSocket(probe(port, false, address), address)) {
                return socket.getLocalPort();
            }
        }
        try (ServerSocket socket = new ServerSocket(port, 1, address)) {
            return socket.getLocalPort();
        }
    }
}
