import io.kith.agent.Broadcast;
import io.kith.agent.Path;
import io.kith.agent.Update;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Dimension;
import java.awt.Font;
import java.awt.Graphics;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Line2D;
import java.awt.geom.Point2D;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import javax.swing.JPanel;

/** Draws only what came over the network: the neighbours, the path of each one's last update, and shouts. */
@SuppressWarnings("serial")
final class Scene extends JPanel {
    /** As the backend made the world. */
    private static final int RADIUS = 220;

    private static final int BAR = 44;
    private static final long FORGET_MILLIS = 1000;
    private static final Color INK = new Color(0xe6e9ef);
    private static final Map<Path, Look> LOOKS = Map.of(
            Path.DIRECT, new Look("direct", new Color(0x56b4e9), null),
            Path.RELAYED, new Look("relayed by a player", new Color(0x5fd38d), new float[] {9, 6}),
            Path.GATEWAY, new Look("through the gateway", new Color(0xf0a030), new float[] {2, 5}));

    private final Walker me;
    private final Map<String, Sighting> neighbours = new TreeMap<>();
    private final Map<String, Shout> shouts = new HashMap<>();

    private record Look(String words, Color colour, float[] dashes) {
        void line(Graphics2D g, Point2D from, Point2D to) {
            g.setColor(colour);
            g.setStroke(new BasicStroke(2, BasicStroke.CAP_BUTT, BasicStroke.JOIN_ROUND, 1, dashes, 0));
            g.draw(new Line2D.Double(from, to));
        }
    }

    private record Sighting(Point2D at, Path path, int sequence, long heardAt) {}

    private record Shout(Point2D at, long heardAt) {}

    Scene(Walker me) {
        this.me = me;
        setPreferredSize(new Dimension(Walker.WIDTH, Walker.HEIGHT + BAR));
        setBackground(new Color(0x161a22));
        setFont(new Font(Font.SANS_SERIF, Font.PLAIN, 13));
    }

    /** Updates can overtake each other, so the highest sequence wins. */
    void apply(Update update) {
        position(update.payload()).ifPresent(at -> neighbours.merge(
                update.from(),
                new Sighting(at, update.path(), update.sequence(), now()),
                (old, fresh) -> fresh.sequence() > old.sequence() ? fresh : old));
    }

    void hear(Broadcast event) {
        position(event.payload()).ifPresent(at -> shouts.put(event.from(), new Shout(at, now())));
    }

    void hide(String player) {
        neighbours.remove(player);
    }

    @Override
    protected void paintComponent(Graphics graphics) {
        super.paintComponent(graphics);
        // Someone heading into range is heard early, and may turn away without ever entering or leaving.
        neighbours.values().removeIf(sighting -> now() - sighting.heardAt() > FORGET_MILLIS);
        shouts.values().removeIf(shout -> now() - shout.heardAt() > FORGET_MILLIS);
        Graphics2D g = (Graphics2D) graphics.create();
        g.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
        Point2D here = new Point2D.Double(me.x, me.y);
        g.setColor(new Color(0x222937));
        g.fill(circle(here, RADIUS));
        g.setColor(INK);
        shouts.values().forEach(shout -> g.draw(circle(shout.at(), 12 + (now() - shout.heardAt()) / 12.0)));
        neighbours.values().forEach(sighting -> LOOKS.get(sighting.path()).line(g, sighting.at(), here));
        neighbours.forEach((name, sighting) -> body(g, name, sighting.at(), LOOKS.get(sighting.path()).colour()));
        body(g, me.peer.player(), here, Color.WHITE);
        legend(g);
        g.dispose();
    }

    private void legend(Graphics2D g) {
        g.setColor(new Color(0x0d1016));
        g.fillRect(0, Walker.HEIGHT, Walker.WIDTH, BAR);
        int x = 16;
        int y = Walker.HEIGHT + BAR / 2;
        for (Path path : Path.values()) {
            long count = neighbours.values().stream().filter(each -> each.path() == path).count();
            LOOKS.get(path).line(g, new Point2D.Double(x, y), new Point2D.Double(x + 30, y));
            g.drawString(count + " " + LOOKS.get(path).words(), x + 38, y + 5);
            x += 84 + g.getFontMetrics().stringWidth(LOOKS.get(path).words());
        }
        String keys = "Arrows or WASD walk. Space shouts.";
        g.setColor(INK);
        g.drawString(keys, Walker.WIDTH - 16 - g.getFontMetrics().stringWidth(keys), y + 5);
    }

    private static void body(Graphics2D g, String name, Point2D at, Color colour) {
        g.setColor(colour);
        g.fill(circle(at, 9));
        g.setColor(INK);
        g.drawString(name, (int) at.getX() - g.getFontMetrics().stringWidth(name) / 2, (int) at.getY() - 14);
    }

    private static Ellipse2D circle(Point2D centre, double radius) {
        return new Ellipse2D.Double(centre.getX() - radius, centre.getY() - radius, 2 * radius, 2 * radius);
    }

    /** Another player can send any bytes at all. */
    private static Optional<Point2D> position(byte[] payload) {
        ByteBuffer bytes = ByteBuffer.wrap(payload);
        return payload.length < 2 * Float.BYTES
                ? Optional.empty()
                : Optional.<Point2D>of(new Point2D.Float(bytes.getFloat(), bytes.getFloat()))
                        .filter(at -> at.distance(0, 0) <= Walker.WIDTH + Walker.HEIGHT);
    }

    private static long now() {
        return System.nanoTime() / 1_000_000;
    }
}
