/**
 * Tells an outage of PostgreSQL from a fault in a service. It needs only JDBC's own types, so a service with no
 * database can load it too.
 */
@NullMarked
package io.kith.service.database;

import org.jspecify.annotations.NullMarked;
