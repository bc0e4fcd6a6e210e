package io.kith.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import io.kith.protocol.wire.SealedUpdate;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The test vectors of {@code docs/protocol.md}, read from the page itself so that the two cannot drift apart. */
public final class Vectors {
    private Vectors() {}

    public static String text(String name) {
        try {
            Matcher line = Pattern.compile("^" + Pattern.quote(name) + " += (\\S+)$", Pattern.MULTILINE)
                    .matcher(Files.readString(Path.of("../docs/protocol.md")));
            assertThat(line.find())
                    .as("docs/protocol.md has the vector %s", name)
                    .isTrue();
            return line.group(1);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static byte[] bytes(String name) {
        return HexFormat.of().parseHex(text(name));
    }

    public static ByteString string(String name) {
        return ByteString.copyFrom(bytes(name));
    }

    public static long number(String name) {
        return HexFormat.fromHexDigitsToLong(text(name));
    }

    public static SealedUpdate update() {
        return new SealedUpdate(2, 7, 1000, 60_000, string("update").substring(13));
    }

    /** Randomness from which a suite makes the named private key. */
    public static RandomGenerator keyOf(String name) {
        RandomGenerator rest = new SplittableRandom(1);
        return new RandomGenerator() {
            @Override
            public void nextBytes(byte[] key) {
                string(name + ".private").copyTo(key, 0);
            }

            @Override
            public long nextLong() {
                return rest.nextLong();
            }
        };
    }
}
