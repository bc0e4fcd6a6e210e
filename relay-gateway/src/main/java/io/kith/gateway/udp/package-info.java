/** The gateway's socket and the thread that owns its logic. Everything else reaches that logic through here. */
@NullMarked
package io.kith.gateway.udp;

import org.jspecify.annotations.NullMarked;
