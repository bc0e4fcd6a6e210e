import io.kith.agent.AddressSharing;
import io.kith.agent.JoinOptions;
import io.kith.agent.Kith;
import java.util.Random;

/** Another player, with an agent and a socket of its own. Its name says what kind of line it has. */
final class Bot {
    private static final double STEP = 2;

    enum Kind {
        /** Sends directly, and has uplink left to lend. */
        FAST(JoinOptions.defaults().withUplinkKbps(5000)),
        /** Has room for two copies of each update, so it needs a relay for a third neighbour. */
        SLOW(JoinOptions.defaults().withUplinkKbps(220)),
        /** Hides its address, so the gateway carries everything. */
        SHY(JoinOptions.defaults().withUplinkKbps(1000).withAddressSharing(AddressSharing.NOBODY));

        final JoinOptions options;

        Kind(JoinOptions options) {
            this.options = options;
        }
    }

    private final Random random = new Random();
    private final Walker body;
    private double heading = random.nextDouble(2 * Math.PI);

    Bot(String ticket, Kind kind) {
        body = new Walker(Kith.join(ticket, kind.options), random.nextInt(Walker.WIDTH), random.nextInt(Walker.HEIGHT));
    }

    void tick() {
        double homeward = Math.atan2(Walker.HEIGHT / 2.0 - body.y, Walker.WIDTH / 2.0 - body.x);
        heading += random.nextGaussian(0, 0.12) + 0.012 * Math.sin(homeward - heading);
        body.step(STEP * Math.cos(heading), STEP * Math.sin(heading));
        body.publish();
        if (random.nextInt(2000) == 0) {
            body.shout();
        }
    }
}
