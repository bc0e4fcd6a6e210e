package io.kith.tracker.worlds;

import com.fasterxml.jackson.annotation.JsonValue;
import io.kith.protocol.rpc.Sharing;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Who in a world may see a player's IP address. */
public enum AddressSharing {
    ANYONE(Sharing.SHARING_ANYONE),
    FRIENDS(Sharing.SHARING_FRIENDS),
    NOBODY(Sharing.SHARING_NOBODY);

    final Sharing sharing;

    AddressSharing(Sharing sharing) {
        this.sharing = sharing;
    }

    public static Optional<AddressSharing> named(@Nullable String word) {
        return Stream.of(values()).filter(mode -> mode.word().equals(word)).findFirst();
    }

    @JsonValue
    public String word() {
        return name().toLowerCase(Locale.ROOT);
    }
}
