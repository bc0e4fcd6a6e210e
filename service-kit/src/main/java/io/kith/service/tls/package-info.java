/**
 * One certificate and key for both REST and gRPC, picked up again when their files change. Without them a service
 * listens only on loopback.
 */
@NullMarked
package io.kith.service.tls;

import org.jspecify.annotations.NullMarked;
