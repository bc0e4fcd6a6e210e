/**
 * Calls from one service to another. A channel made here carries the service credential, and gives each unary call a
 * deadline and a circuit breaker.
 */
@NullMarked
package io.kith.service.calls;

import org.jspecify.annotations.NullMarked;
