package io.kith.cli.runs;

import io.kith.protocol.rpc.Sharing;
import io.kith.simulator.workload.InputException;
import io.kith.simulator.workload.Profile;
import io.kith.simulator.workload.Uplinks;
import io.kith.simulator.workload.Workload;
import io.kith.simulator.workload.WorkloadBuilder;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A mixin with the options that say what is played. */
public final class WorkloadOptions {
    enum Mode {
        ANYONE,
        FRIENDS,
        NOBODY
    }

    @Option(
            names = "--movement",
            paramLabel = "FILE",
            description = "Recorded movement: CSV with the columns time (seconds), player, x, y and an optional z."
                    + " Without it, the paper's crowd.")
    private @Nullable Path movement;

    @Option(
            names = "--aoe",
            paramLabel = "RADIUS",
            description = "How far an update reaches, in the recording's units. For the crowd, 20 unless given.")
    private @Nullable Double radius;

    @Option(
            names = "--friends",
            paramLabel = "FILE",
            description = "A friend graph, two ids on a line. Without it, one is generated.")
    private @Nullable Path friends;

    @Option(
            names = "--uplink",
            paramLabel = "KBPS",
            description = "One uplink for every player, a mix such as 512:20,1000:60,2000:20 (the default), or modern.")
    private String uplinks = "paper";

    @Option(
            names = "--duration",
            paramLabel = "SECONDS",
            description = "How long to play. A recording plays to its end unless this is shorter.")
    private @Nullable Double seconds;

    @Option(names = "--seed", paramLabel = "N", description = "Fixes the workload's random choices. Default: 1.")
    private long seed = 1;

    @Option(
            names = "--address-sharing",
            paramLabel = "MODE",
            description = "Who may see a player's address: anyone (the default), friends or nobody.")
    private Mode sharing = Mode.ANYONE;

    @Option(
            names = "--opt-out",
            paramLabel = "SHARE",
            description = "The share of players, 0 to 1, who show their address to nobody. Default: 0.")
    private double optOutShare;

    @Option(names = "--players", paramLabel = "N", description = "The crowd's size.")
    private @Nullable Integer players;

    @Option(names = "--zipf", paramLabel = "EXPONENT", description = "How unevenly the crowd gathers. Default: 0.8.")
    private @Nullable Double zipfExponent;

    @Option(
            names = "--profile",
            paramLabel = "PROFILE",
            description = "What players send: paper (the default), 1000 bytes of state 10 times a second; or social,"
                    + " 80 bytes 20 times a second, with proximity and party voice.")
    private Profile profile = Profile.PAPER;

    @Option(
            names = "--update-bytes",
            paramLabel = "BYTES",
            description = "The size of a state update, in place of the profile's.")
    private @Nullable Integer updateBytes;

    @Option(
            names = "--update-rate",
            paramLabel = "N",
            description = "State updates a second, in place of the profile's.")
    private @Nullable Double updatesPerSecond;

    @Option(names = "--json", description = "Print one JSON object, and nothing else, on standard output.")
    private boolean json;

    /** Reads the files. The command says how large its crowd is and how long it plays, where no option does. */
    public WorkloadBuilder builder(int crowdSize, double crowdSeconds) {
        WorkloadBuilder builder = Workload.builder()
                .seed(seed)
                .uplinks(Uplinks.parse(uplinks))
                .optOutShare(optOutShare)
                .profile(profile);
        if (updateBytes != null) {
            builder.updateBytes(updateBytes);
        }
        if (updatesPerSecond != null) {
            builder.updatesPerSecond(updatesPerSecond);
        }
        if (radius != null) {
            builder.radius(radius);
        }
        if (movement == null) {
            builder.crowdSize(players == null ? crowdSize : players).durationSeconds(crowdSeconds);
        } else if (players != null || zipfExponent != null) {
            throw new InputException(
                    "--players and --zipf shape the generated crowd, so they cannot go with --movement");
        }
        if (zipfExponent != null) {
            builder.zipfExponent(zipfExponent);
        }
        if (seconds != null) {
            builder.durationSeconds(seconds);
        }
        if (movement != null) {
            builder.movement(movement);
            if (radius == null) {
                throw new InputException("--movement needs --aoe, the radius in the recording's own units");
            }
        }
        return friends == null ? builder : builder.friends(friends);
    }

    public Sharing sharing() {
        return Sharing.valueOf("SHARING_" + sharing.name());
    }

    public long seed() {
        return seed;
    }

    public boolean isRecording() {
        return movement != null;
    }

    public boolean json() {
        return json;
    }
}
