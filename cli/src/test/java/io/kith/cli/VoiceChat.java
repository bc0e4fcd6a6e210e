package io.kith.cli;

import static io.kith.protocol.time.Nanos.seconds;
import static org.assertj.core.api.Assertions.assertThat;

import io.kith.agent.AddressSharing;
import io.kith.agent.JoinOptions;
import io.kith.agent.Kith;
import io.kith.agent.Peer;
import io.kith.agent.Update;
import io.kith.agent.driver.Rogue;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.BooleanSupplier;

/** Proximity voice, a party and a moderator, on real agents and through the backend's own calls. */
final class VoiceChat implements AutoCloseable {
    private static final String WORLD = "/v1/worlds/lounge";
    private static final int VOICE = 1;

    private final UpProcess up;
    private final Map<String, Peer> peers = new LinkedHashMap<>();
    private final Map<String, Queue<Update>> heard = new HashMap<>();

    private VoiceChat(UpProcess up) {
        this.up = up;
    }

    static void play(UpProcess up) throws Exception {
        try (VoiceChat chat = new VoiceChat(up)) {
            chat.play();
        }
    }

    private void play() throws Exception {
        put("", """
                {"addressSharing": "anyone", "channels": [
                  {"name": "state", "radius": 100}, {"name": "voice", "radius": 10}, {"name": "party", "group": true}]}""");
        put("/groups/red/members/speaker", "");
        put("/groups/red/members/mate", "");
        Peer speaker = join("speaker", 0, AddressSharing.ANYONE);
        join("near", 5, AddressSharing.ANYONE);
        join("private", 5, AddressSharing.NOBODY);
        join("across the room", 50, AddressSharing.ANYONE);
        join("mate", 5000, AddressSharing.ANYONE);

        speakUntil(
                speaker,
                () -> count("near", "voice") > 20
                        && count("private", "voice") > 20
                        && count("mate", "party") > 20
                        && count("across the room", "state") > 20);
        assertThat(channels("across the room")).containsExactly("state");
        assertThat(channels("mate")).containsExactly("party");
        assertThat(channels("near")).containsExactlyInAnyOrder("state", "voice");

        put("/players/speaker/rights", "{\"publish\": [\"state\"]}");
        long silentFrom = System.nanoTime() + seconds(1);
        speakUntil(speaker, () -> System.nanoTime() > silentFrom && !speaker.mayPublish("voice"));
        heard.values().forEach(Queue::clear);
        speakUntil(speaker, () -> count("near", "state") > 20 && count("private", "state") > 20);
        assertThat(speaker.publish("voice", new byte[80])).isFalse();
        assertThat(channels("near")).containsExactly("state");
        assertThat(channels("private")).containsExactly("state");
    }

    private void speakUntil(Peer speaker, BooleanSupplier enough) throws InterruptedException {
        while (!enough.getAsBoolean()) {
            speaker.publish("state", new byte[80]);
            speaker.publish("party", new byte[80]);
            Rogue.publishWithoutTheRight(speaker, VOICE, new byte[80]);
            Thread.sleep(20);
        }
    }

    private Peer join(String player, double x, AddressSharing sharing) throws Exception {
        Peer peer = Kith.join(
                up.backend().ticket("lounge", player), JoinOptions.defaults().withAddressSharing(sharing));
        peers.put(player, peer);
        heard.put(player, new ConcurrentLinkedQueue<>());
        peer.onUpdate(heard.get(player)::add);
        peer.moveTo(x, 0);
        return peer;
    }

    private long count(String player, String channel) {
        return heard.get(player).stream()
                .filter(update -> update.channel().equals(channel))
                .count();
    }

    private List<String> channels(String player) {
        return heard.get(player).stream().map(Update::channel).distinct().toList();
    }

    private void put(String path, String json) throws Exception {
        up.ask("PUT", up.endpoints().tracker().resolve(WORLD + path), json);
    }

    @Override
    public void close() {
        peers.values().forEach(Peer::close);
    }
}
