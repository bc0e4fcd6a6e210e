/**
 * Trust in a server by its public key, for deployments that have no certificate authority. It uses only the JDK, so
 * that agents and services share it.
 */
@NullMarked
package io.kith.protocol.tls;

import org.jspecify.annotations.NullMarked;
