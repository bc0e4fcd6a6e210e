/**
 * The secrets that a service is given: API keys for backends and signing keys for tickets. None has a default, and
 * none is logged.
 */
@NullMarked
package io.kith.service.keys;

import org.jspecify.annotations.NullMarked;
