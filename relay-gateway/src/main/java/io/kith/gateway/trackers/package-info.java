/** Finds every tracker replica and keeps a stream open to each. What is said on them is the business of {@code fanout}. */
@NullMarked
package io.kith.gateway.trackers;

import org.jspecify.annotations.NullMarked;
