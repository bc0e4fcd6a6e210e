package io.kith.social.store;

import jakarta.persistence.Embeddable;
import jakarta.persistence.EmbeddedId;
import jakarta.persistence.Entity;

/** One player's refusal to have anything to do with another. */
@Entity
public class Block {
    /** The two players' numbers. */
    @Embeddable
    public record Key(int blocker, int blocked) {
        public static Key of(Player blocker, Player blocked) {
            return new Key(blocker.number(), blocked.number());
        }
    }

    @EmbeddedId
    private Key key;

    protected Block() {}

    public Block(Key key) {
        this.key = key;
    }

    public Key key() {
        return key;
    }
}
