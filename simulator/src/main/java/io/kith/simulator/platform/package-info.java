/**
 * The real agent, tracker, gateway and ledger logic, driven by a virtual network in place of Netty, gRPC and
 * PostgreSQL. Simulations and scenario tests both stand on it.
 */
@NullMarked
package io.kith.simulator.platform;

import org.jspecify.annotations.NullMarked;
