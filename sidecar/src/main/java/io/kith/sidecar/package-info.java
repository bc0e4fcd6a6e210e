/**
 * The agent as a process that one game starts and drives over a loopback connection. It is a thin layer over the agent's
 * public API, and docs/sidecar.md is its contract.
 */
@NullMarked
package io.kith.sidecar;

import org.jspecify.annotations.NullMarked;
