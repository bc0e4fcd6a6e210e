import io.kith.agent.Peer;
import java.nio.ByteBuffer;

/** A body in the arena, the player's or a bot's, which tells Kith where it is. */
final class Walker {
    static final int WIDTH = 960;
    static final int HEIGHT = 600;

    private static final int MARGIN = 30;

    /** A position, padded to the size of a real game's state so that small uplinks run out. */
    private static final int STATE_BYTES = 400;

    final Peer peer;
    double x;
    double y;

    Walker(Peer peer, double x, double y) {
        this.peer = peer;
        this.x = x;
        this.y = y;
    }

    void step(double dx, double dy) {
        x = Math.max(MARGIN, Math.min(WIDTH - MARGIN, x + dx));
        y = Math.max(MARGIN, Math.min(HEIGHT - MARGIN, y + dy));
        peer.moveTo(x, y);
    }

    void publish() {
        peer.publish("state", position(STATE_BYTES));
    }

    /** Everyone in the world gets a broadcast, however far away. */
    void shout() {
        peer.broadcast(position(2 * Float.BYTES));
    }

    private byte[] position(int bytes) {
        return ByteBuffer.allocate(bytes).putFloat((float) x).putFloat((float) y).array();
    }
}
