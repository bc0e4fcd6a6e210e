package io.kith.simulator.fuzz;

import com.google.protobuf.ByteString;
import io.kith.simulator.network.Host;
import io.kith.simulator.network.Network;
import java.util.List;

/** A small game on the virtual network. It repeats exactly, so what was valid in one run is valid in the next. */
public interface Scene {
    Network network();

    /** Runs until the game is under way, and schedules what its players do next. */
    void open();

    List<Host> players();

    List<Host> gateways();

    /** The room that postcards name. */
    default long room() {
        return 0;
    }

    /** The keys under which postcards are read. */
    default List<ByteString> postcardKeys() {
        return List.of(ByteString.copyFromUtf8("there is no room"));
    }
}
