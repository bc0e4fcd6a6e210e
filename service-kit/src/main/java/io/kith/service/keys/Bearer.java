package io.kith.service.keys;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The {@code Authorization} header, as REST and gRPC both carry it. */
public final class Bearer {
    private static final String SCHEME = "Bearer ";

    private Bearer() {}

    public static String header(String credential) {
        return SCHEME + credential;
    }

    public static Optional<String> credentialIn(@Nullable String header) {
        return Optional.ofNullable(header)
                .filter(text -> text.regionMatches(true, 0, SCHEME, 0, SCHEME.length()))
                .map(text -> text.substring(SCHEME.length()).strip());
    }
}
