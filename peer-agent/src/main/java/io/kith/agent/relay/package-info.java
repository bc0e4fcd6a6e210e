/**
 * The agent as a relay: it lends what its own streams leave of the uplink, by leases, and fans out the updates that
 * sources hand it. It can read none of them.
 */
@NullMarked
package io.kith.agent.relay;

import org.jspecify.annotations.NullMarked;
