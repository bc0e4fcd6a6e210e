/**
 * How a service refuses to start with a bad setting. The operator gets one message and exit code 2, with no stack trace
 * and no secret.
 */
@NullMarked
package io.kith.service.settings;

import org.jspecify.annotations.NullMarked;
