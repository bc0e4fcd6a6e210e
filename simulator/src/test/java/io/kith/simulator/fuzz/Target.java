package io.kith.simulator.fuzz;

import com.google.protobuf.ByteString;
import io.kith.protocol.crypto.Suite;
import io.kith.simulator.network.Host;
import io.kith.simulator.platform.WorldScene;
import io.kith.simulator.rooms.RoomScene;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;

/** What Jazzer runs. An input for a datagram target is a byte that picks the scene, and then a script of steps. */
public enum Target {
    AGENT,
    GATEWAY,
    ROOM,
    CREDENTIALS;

    private static Target chosen;

    public static void fuzzerInitialize(String[] arguments) {
        chosen = valueOf(arguments[0]);
    }

    public static void fuzzerTestOneInput(byte[] input) {
        chosen.run(ByteString.copyFrom(input));
    }

    void run(ByteString input) {
        if (this == CREDENTIALS) {
            Credentials.read(input);
        } else if (!input.isEmpty()) {
            new Take(Step.pick(scenes(), input.byteAt(0)), this::receivers, (from, to, datagram) -> true)
                    .play(Step.read(input.substring(1)));
        }
    }

    /** Valid inputs, by name. */
    Map<String, ByteString> seeds() {
        if (this == CREDENTIALS) {
            return Credentials.seeds();
        }
        Map<String, ByteString> seeds = new TreeMap<>();
        for (int scene = 0; scene < scenes().size(); scene++) {
            ByteString choice = ByteString.copyFrom(new byte[] {(byte) scene});
            Seeds.of(scenes().get(scene), this::receivers)
                    .forEach((name, script) -> seeds.putIfAbsent(
                            name, script.stream().map(Step::write).reduce(choice, ByteString::concat)));
        }
        return seeds;
    }

    private List<Function<Suite, Scene>> scenes() {
        return switch (this) {
            case AGENT -> List.of(WorldScene::withRelay);
            case GATEWAY -> List.of(WorldScene::withTwoGateways, RoomScene::ofTwo);
            default -> List.of(RoomScene::withPanel);
        };
    }

    private List<Host> receivers(Scene scene) {
        return this == GATEWAY ? scene.gateways() : scene.players();
    }
}
