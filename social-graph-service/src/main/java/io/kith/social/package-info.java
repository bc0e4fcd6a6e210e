/**
 * The social graph: who is friends with whom, who has blocked whom, and how close two players are. It keeps nothing
 * outside PostgreSQL, so any number of replicas can serve it.
 */
@NullMarked
package io.kith.social;

import org.jspecify.annotations.NullMarked;
