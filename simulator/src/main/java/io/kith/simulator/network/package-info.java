/**
 * Virtual time and a virtual Internet: uplinks with finite queues, routers, delay and loss. It knows nothing of what it
 * carries.
 */
@NullMarked
package io.kith.simulator.network;

import org.jspecify.annotations.NullMarked;
