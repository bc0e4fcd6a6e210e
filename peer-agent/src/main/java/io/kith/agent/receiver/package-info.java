/**
 * The agent as a receiver: it checks, decrypts and delivers each update once, whatever path it took. It tells the
 * source when a stream starts, stalls or loses too much.
 */
@NullMarked
package io.kith.agent.receiver;

import org.jspecify.annotations.NullMarked;
