/**
 * The API that a game uses: {@link io.kith.agent.Kith#join} and the {@link io.kith.agent.Peer} that it returns. The
 * packages below are the agent's insides, and change without notice.
 */
@NullMarked
package io.kith.agent;

import org.jspecify.annotations.NullMarked;
