package tracking;

import io.kith.simulator.workload.Position;
import io.kith.simulator.workload.Workload;

/** Where each player of a throng is. Its density is the same whatever its size. */
public interface Routes {
    record Place(double x, double y) {}

    int players();

    /** At this time since the start, which for one player never goes back by more than a moment. */
    Place locate(int player, long nanos);

    /** The paper's crowd, of whom most are pausing at any moment. */
    static Routes ofThePaper(int players) {
        Workload crowd = Workload.builder().crowdSize(players).build();
        Position position = new Position();
        return new Routes() {
            @Override
            public int players() {
                return players;
            }

            @Override
            public Place locate(int player, long nanos) {
                crowd.locate(player, Workload.START + nanos, position);
                return new Place(position.x(), position.y());
            }
        };
    }
}
