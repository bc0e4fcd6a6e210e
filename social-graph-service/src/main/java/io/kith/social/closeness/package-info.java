/**
 * How much two friend lists overlap. Backends get the exact value over REST; agents get it over gRPC, only for players
 * that they have met, and only where it gives no friend away.
 */
@NullMarked
package io.kith.social.closeness;

import org.jspecify.annotations.NullMarked;
