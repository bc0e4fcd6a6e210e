/**
 * Seals an update once for all its receivers, under the stream's key. Forwarders pass the result on unread.
 */
@NullMarked
package io.kith.protocol.sealing;

import org.jspecify.annotations.NullMarked;
