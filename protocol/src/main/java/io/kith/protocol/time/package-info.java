/**
 * Time as the protocol logic sees it: a count of nanoseconds that the caller passes in. It starts at or after zero and
 * never goes back.
 */
@NullMarked
package io.kith.protocol.time;

import org.jspecify.annotations.NullMarked;
