package tracking;

import io.kith.protocol.rpc.FromAgent;
import io.kith.protocol.rpc.Motion;
import io.kith.protocol.rpc.ToAgent;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import measure.Deployment;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.Recorder;

/**
 * Players who keep appearing beside a random member of a throng. Each visit is timed from the visitor's report until
 * it has been told of that neighbour. One that is never told counts with all the time until its next visit.
 */
public final class Visitors implements AutoCloseable {
    private static final int COUNT = 100;
    private static final long SPACING_MILLIS = 20;

    private final Throng throng;
    private final List<Visitor> visitors = new ArrayList<>();
    private final Random random = new Random(1);
    private final Recorder nanos = new Recorder(3);
    private final Future<?> visits;
    private int next;

    public Visitors(Deployment deployment, Throng throng) {
        this.throng = throng;
        throng.connect(COUNT, "visitor-", walker -> visitors.add(new Visitor(walker)));
        visits = deployment.loop.scheduleAtFixedRate(
                () -> visitors.get(next++ % COUNT).visit(), 0, SPACING_MILLIS, TimeUnit.MILLISECONDS);
    }

    /** The delays since the last call. */
    public Histogram take() {
        return nanos.getIntervalHistogram();
    }

    @Override
    public void close() {
        visits.cancel(false);
    }

    private final class Visitor {
        private final Walker walker;
        private int host;
        private long reportedAt;

        Visitor(Walker walker) {
            this.walker = walker;
            walker.listen(this::hear);
        }

        void visit() {
            if (host != 0) {
                arrive();
            }
            int player = random.nextInt(throng.size());
            host = throng.walker(player).welcomed.join();
            reportedAt = System.nanoTime();
            Routes.Place place = throng.place(player, reportedAt);
            walker.send(FromAgent.newBuilder()
                    .setMotion(Motion.newBuilder().setX(place.x() + 1).setY(place.y())));
        }

        private void hear(ToAgent message) {
            if (host != 0
                    && message.getProximitiesList().stream()
                            .anyMatch(each -> each.getMember() == host && each.getAudience() != 0)) {
                arrive();
            }
        }

        private void arrive() {
            nanos.recordValue(System.nanoTime() - reportedAt);
            host = 0;
            walker.send(FromAgent.newBuilder().setAbsent(true));
        }
    }
}
