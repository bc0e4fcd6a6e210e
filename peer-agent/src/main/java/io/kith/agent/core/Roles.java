package io.kith.agent.core;

import io.kith.agent.mesh.Contact;
import io.kith.agent.mesh.Role;
import io.kith.protocol.time.Nanos;
import io.kith.protocol.wire.Topic;
import java.util.EnumMap;
import java.util.Map;

/** An agent's roles, by topic. What comes under a topic that has none is ignored. */
final class Roles {
    private static final Role NONE = new Role() {};

    private final Map<Topic, Role> byTopic = new EnumMap<>(Topic.class);
    private Role[] all = {};

    void attach(Topic topic, Role role) {
        byTopic.put(topic, role);
        all = byTopic.values().toArray(Role[]::new);
    }

    Role of(Topic topic) {
        return byTopic.getOrDefault(topic, NONE);
    }

    void forget(Contact contact, long now) {
        for (Role role : all) {
            role.forget(contact, now);
        }
    }

    void advance(long now) {
        for (Role role : all) {
            role.advance(now);
        }
    }

    long dueAt() {
        long due = Nanos.NEVER;
        for (Role role : all) {
            due = Math.min(due, role.dueAt());
        }
        return due;
    }
}
