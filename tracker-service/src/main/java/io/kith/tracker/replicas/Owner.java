package io.kith.tracker.replicas;

import java.util.UUID;

/** Where a world is served. */
public sealed interface Owner {
    /** By this replica, whose core has it. */
    record Here() implements Owner {}

    /** By another replica, listening at {@code target}. */
    record Elsewhere(UUID replica, String target) implements Owner {}

    /** There is no such world. */
    record Nobody() implements Owner {}
}
