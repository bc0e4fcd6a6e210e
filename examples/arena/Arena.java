import static java.awt.event.KeyEvent.VK_A;
import static java.awt.event.KeyEvent.VK_D;
import static java.awt.event.KeyEvent.VK_DOWN;
import static java.awt.event.KeyEvent.VK_LEFT;
import static java.awt.event.KeyEvent.VK_RIGHT;
import static java.awt.event.KeyEvent.VK_S;
import static java.awt.event.KeyEvent.VK_SPACE;
import static java.awt.event.KeyEvent.VK_UP;
import static java.awt.event.KeyEvent.VK_W;

import io.kith.agent.JoinOptions;
import io.kith.agent.Kith;
import io.kith.agent.Peer;
import java.awt.event.KeyAdapter;
import java.awt.event.KeyEvent;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import javax.swing.JFrame;
import javax.swing.SwingUtilities;
import javax.swing.Timer;

/** The game. It gets tickets from the backend at the URL that it is given, and never sees the API key. */
public final class Arena extends KeyAdapter {
    private static final int BOTS = 15;
    private static final List<Bot.Kind> MIX =
            List.of(Bot.Kind.FAST, Bot.Kind.SLOW, Bot.Kind.FAST, Bot.Kind.SLOW, Bot.Kind.SHY);
    private static final int FRAME_MILLIS = 25;
    private static final double STEP = 4;
    private static final HttpClient HTTP = HttpClient.newHttpClient();

    private final Set<Integer> held = new HashSet<>();
    private final Walker me;
    private final Scene scene;
    private long frames;

    public static void main(String[] args) throws IOException, InterruptedException {
        Peer peer = Kith.join(ticket(args[0], "you"), JoinOptions.defaults().withPolling());
        Runtime.getRuntime().addShutdownHook(new Thread(peer::close));
        SwingUtilities.invokeLater(() -> new Arena(peer).open());

        ScheduledExecutorService crowd = Executors.newSingleThreadScheduledExecutor();
        for (int number = 1; number <= BOTS; number++) {
            Bot.Kind kind = MIX.get(number % MIX.size());
            Bot bot = new Bot(ticket(args[0], kind.name().toLowerCase(Locale.ROOT) + "-" + number), kind);
            crowd.scheduleWithFixedDelay(bot::tick, 0, 2 * FRAME_MILLIS, TimeUnit.MILLISECONDS);
        }
    }

    private Arena(Peer peer) {
        me = new Walker(peer, Walker.WIDTH / 2.0, Walker.HEIGHT / 2.0);
        scene = new Scene(me);
        peer.onUpdate(scene::apply);
        peer.onBroadcast(scene::hear);
        peer.onLeave(neighbour -> scene.hide(neighbour.player()));
        peer.onEnd(cause -> {
            System.err.println(cause.getMessage());
            System.exit(1);
        });
    }

    private void open() {
        JFrame window = new JFrame("Kith arena");
        window.setDefaultCloseOperation(JFrame.EXIT_ON_CLOSE);
        window.addKeyListener(this);
        window.add(scene);
        window.setResizable(false);
        window.pack();
        window.setVisible(true);
        new Timer(FRAME_MILLIS, tick -> frame()).start();
    }

    /** The listeners run inside {@code poll}, so the whole game is on this one thread. */
    private void frame() {
        me.peer.poll();
        me.step(push(VK_RIGHT, VK_D) - push(VK_LEFT, VK_A), push(VK_DOWN, VK_S) - push(VK_UP, VK_W));
        if (frames++ % 2 == 0) {
            me.publish();
        }
        scene.repaint();
    }

    @Override
    public void keyPressed(KeyEvent key) {
        if (held.add(key.getKeyCode()) && key.getKeyCode() == VK_SPACE) {
            me.shout();
        }
    }

    @Override
    public void keyReleased(KeyEvent key) {
        held.remove(key.getKeyCode());
    }

    private double push(int arrow, int letter) {
        return held.contains(arrow) || held.contains(letter) ? STEP : 0;
    }

    private static String ticket(String backend, String player) throws IOException, InterruptedException {
        HttpRequest request = HttpRequest.newBuilder(URI.create(backend + "/tickets/" + player))
                .POST(HttpRequest.BodyPublishers.noBody())
                .build();
        return HTTP.send(request, HttpResponse.BodyHandlers.ofString()).body();
    }
}
