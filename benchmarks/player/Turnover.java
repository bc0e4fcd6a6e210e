package player;

import io.kith.simulator.workload.Workload;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import measure.Server;

/** Forty places in a small world. Each is taken by one new player after another, who strolls about for a while. */
public final class Turnover {
    private static final int PLACES = 40;
    private static final int SHORTEST_STAY_SECONDS = 20;
    private static final int LONGEST_STAY_SECONDS = 90;
    private static final double SIDE = 100;
    private static final double RADIUS = 25;
    private static final double SPEED = 3;

    /** So that the gateway has real traffic among the junk. */
    private static final double OPT_OUT_SHARE = 0.2;

    private Turnover() {}

    public static Workload workload(int seconds) throws IOException {
        Path file = Server.folder().resolve("turnover.csv");
        Random random = new Random(1);
        try (Writer out = Files.newBufferedWriter(file)) {
            out.write("time,player,x,y\n");
            for (int place = 0; place < PLACES; place++) {
                for (int from = place / 4; from < seconds - 1; ) {
                    int until = Math.min(seconds, from + random.nextInt(SHORTEST_STAY_SECONDS, LONGEST_STAY_SECONDS));
                    stroll("player-" + place + "-" + from, from, until, random, out);
                    from = until + 1;
                }
            }
        }
        return Workload.builder()
                .movement(file)
                .radius(RADIUS)
                .optOutShare(OPT_OUT_SHARE)
                .build();
    }

    private static void stroll(String player, int from, int until, Random random, Writer out) throws IOException {
        double x = random.nextDouble(SIDE);
        double y = random.nextDouble(SIDE);
        double heading = random.nextDouble(2 * Math.PI);
        for (int second = from; second <= until; second++) {
            out.write(second + "," + player + "," + x + "," + y + "\n");
            heading += random.nextGaussian() / 2;
            x = Math.max(0, Math.min(SIDE, x + SPEED * Math.cos(heading)));
            y = Math.max(0, Math.min(SIDE, y + SPEED * Math.sin(heading)));
        }
    }
}
