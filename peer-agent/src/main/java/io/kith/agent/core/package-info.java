/**
 * The agent with no I/O: datagrams, introductions and the time go in; datagrams and updates come out. It does not know
 * who introduces it, and one thread owns it.
 */
@NullMarked
package io.kith.agent.core;

import org.jspecify.annotations.NullMarked;
