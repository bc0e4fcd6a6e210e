import io.kith.agent.JoinOptions;
import io.kith.agent.Kith;
import io.kith.agent.Peer;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Collectors;

/**
 * Joins with each line of standard input: a ticket and an uplink in kbit/s. The players of one world stand together
 * and, once each hears all the others, publish for ten seconds. Prints how many copies were owed, and how many came by
 * each path.
 */
public final class Players {
    private static final int TICKS = 100;
    private static final int MOST_WARM_UP_TICKS = 600;
    private static final byte WARM_UP = 0;
    private static final byte COUNTED = 1;

    public static void main(String[] args) throws InterruptedException {
        List<Peer> peers = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.US_ASCII))
                .lines()
                .map(line -> line.split(" "))
                .map(line -> Kith.join(line[0], JoinOptions.defaults().withUplinkKbps(Integer.parseInt(line[1]))))
                .toList();
        Set<List<String>> heard = ConcurrentHashMap.newKeySet();
        var paths = new ConcurrentLinkedQueue<String>();
        long pairs = 0;
        for (Peer peer : peers) {
            pairs += peers.stream().filter(other -> other != peer && other.world().equals(peer.world())).count();
            peer.moveTo(peers.indexOf(peer), 0);
            peer.onUpdate(update -> {
                heard.add(List.of(update.from(), peer.player()));
                if (update.payload()[0] == COUNTED) {
                    paths.add(update.path().name());
                }
            });
        }
        for (int tick = 0; tick < MOST_WARM_UP_TICKS && heard.size() < pairs; tick++) {
            publish(peers, WARM_UP);
        }
        for (int tick = 0; tick < TICKS; tick++) {
            publish(peers, COUNTED);
        }
        Thread.sleep(1000);
        System.out.println("owed " + pairs * TICKS);
        paths.stream()
                .collect(Collectors.groupingBy(path -> path, TreeMap::new, Collectors.counting()))
                .forEach((path, copies) -> System.out.println(path + " " + copies));
        peers.forEach(Peer::close);
    }

    private static void publish(List<Peer> peers, byte kind) throws InterruptedException {
        byte[] payload = new byte[1000];
        payload[0] = kind;
        peers.forEach(peer -> peer.publish("state", payload));
        Thread.sleep(100);
    }
}
