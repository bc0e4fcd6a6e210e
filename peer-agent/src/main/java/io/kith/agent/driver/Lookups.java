package io.kith.agent.driver;

import io.netty.util.concurrent.DefaultThreadFactory;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.UnknownHostException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Questions to the system that may block, and so are kept off the event loops. An answer comes on another thread, and
 * none comes after a failure: whoever asks will ask again.
 */
final class Lookups {
    private static final int THREADS = 2;
    private static final int MOST_WAITING = 4096;
    private static final ThreadPoolExecutor WORKERS = new ThreadPoolExecutor(
            THREADS,
            THREADS,
            5,
            TimeUnit.SECONDS,
            new ArrayBlockingQueue<>(MOST_WAITING),
            new DefaultThreadFactory("kith-lookups", true),
            new ThreadPoolExecutor.DiscardPolicy());

    static {
        WORKERS.allowCoreThreadTimeOut(true);
    }

    private Lookups() {}

    static void resolve(String hostAndPort, Consumer<List<InetSocketAddress>> found) {
        WORKERS.execute(() -> {
            try {
                URI uri = new URI("//" + hostAndPort).parseServerAuthority();
                found.accept(Stream.of(InetAddress.getAllByName(uri.getHost()))
                        .map(ip -> new InetSocketAddress(ip, uri.getPort()))
                        .toList());
            } catch (URISyntaxException | UnknownHostException nothingThere) {
                // The gateway's other addresses may still answer.
            }
        });
    }

    /** The addresses at which a socket on all interfaces has this port, but for those that no other host can use. */
    static void interfaces(int port, Consumer<List<InetSocketAddress>> found) {
        WORKERS.execute(() -> {
            try {
                List<InetSocketAddress> addresses = new ArrayList<>();
                for (NetworkInterface each : Collections.list(NetworkInterface.getNetworkInterfaces())) {
                    if (each.isUp()) {
                        each.inetAddresses()
                                .filter(ip -> !ip.isLoopbackAddress() && !ip.isLinkLocalAddress())
                                .forEach(ip -> addresses.add(new InetSocketAddress(ip, port)));
                    }
                }
                found.accept(addresses);
            } catch (SocketException changedMeanwhile) {
                // The addresses that the gateway sees are still known.
            }
        });
    }
}
