/** The gateway's UDP socket, its TLS port, and the thread that owns its logic. Everything else reaches that logic through here. */
@NullMarked
package io.kith.gateway.udp;

import org.jspecify.annotations.NullMarked;
