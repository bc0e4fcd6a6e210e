package records;

import io.kith.protocol.Limits;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;

/**
 * A friends file with 20 friendships for each player, in no useful order. One player in 10,000 is a celebrity, with as
 * many friends as anyone may have. The others' friends are mostly near them in number, so that they share some.
 */
public record Graph(String prefix, int players) {
    public static final int FRIENDSHIPS_EACH = 20;
    private static final int NEIGHBOURHOOD = 400;

    public long friendships() {
        return (long) FRIENDSHIPS_EACH * players;
    }

    public int celebrities() {
        return players / Limits.FRIENDS;
    }

    public String celebrity(int number) {
        return prefix + "-star-" + number;
    }

    public int others() {
        return players - celebrities();
    }

    public String player(int number) {
        return prefix + "-" + Math.floorMod(number, others());
    }

    /** Each friendship stands once. */
    public void write(Path file) throws IOException {
        long[] pairs = new long[Math.toIntExact(friendships())];
        Random random = new Random(1);
        int written = 0;
        for (int star = 0; star < celebrities(); star++) {
            for (int fan :
                    random.ints(0, others()).distinct().limit(Limits.FRIENDS).toArray()) {
                pairs[written++] = pair(-1 - star, fan);
            }
        }
        for (int player = 0; written < pairs.length; player++) {
            int own = (pairs.length - written) / (others() - player);
            for (int step : random.ints(1, NEIGHBOURHOOD).distinct().limit(own).toArray()) {
                pairs[written++] = pair(player, player + step);
            }
        }
        LongArrays.shuffle(pairs, random);
        try (Writer out = Files.newBufferedWriter(file)) {
            for (long pair : pairs) {
                int one = (int) (pair >> Integer.SIZE);
                out.write((one < 0 ? celebrity(-1 - one) : player(one)) + "," + player((int) pair) + "\n");
            }
        }
    }

    private static long pair(int one, int other) {
        return (long) one << Integer.SIZE | other;
    }
}
