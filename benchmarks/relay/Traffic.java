package relay;

import java.util.List;
import java.util.stream.IntStream;

/**
 * Players in a ring, each of whom is heard by the next few. So no two hear the same sources.
 *
 * @param heard how many sources each player hears
 * @param bytes the game's own, in each update
 */
public record Traffic(int heard, int bytes, int hertz) {
    List<Integer> receiversOf(int source, int players) {
        return IntStream.rangeClosed(1, heard)
                .mapToObj(step -> (source + step) % players)
                .toList();
    }

    long copiesPerSecond(int players) {
        return (long) players * heard * hertz;
    }
}
