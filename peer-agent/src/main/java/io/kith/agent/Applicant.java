package io.kith.agent;

import java.util.Map;

/** A player who asks to join a room. Its id is proved; the rest is its own word. */
public record Applicant(String player, String name, Map<String, String> attributes) {}
