/**
 * The serving side of gRPC: who may call what, and how a failure is reported. A method refuses a call by throwing a
 * {@code StatusRuntimeException}.
 */
@NullMarked
package io.kith.service.grpc;

import org.jspecify.annotations.NullMarked;
