/**
 * The gRPC calls of agents and gateways. Their reports queue for {@code ReportWriter}, which commits many in one
 * transaction and only then lets them be answered.
 */
@NullMarked
package io.kith.ledger.receipts;

import org.jspecify.annotations.NullMarked;
