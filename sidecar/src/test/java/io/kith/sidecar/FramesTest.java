package io.kith.sidecar;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.Chars;
import org.junit.jupiter.api.Test;

class FramesTest {
    @Test
    void theManualsExampleIsWhatGoesOnTheWire() throws IOException {
        String example = Files.readString(Path.of("../docs/sidecar.md"))
                .split("```hex\n", 2)[1]
                .split("```", 2)[0];

        assertThat(Encoder.frame("publish", 7, "state", new byte[] {1, 2, 3}))
                .isEqualTo(HexFormat.of().parseHex(example.replaceAll("#.*|\\s", "")));
    }

    @Property(seed = "1", tries = 300)
    void aValueComesBackAsItWasSent(@ForAll("values") Object value) {
        byte[] frame = Encoder.frame(value);
        Decoder decoder = new Decoder(Arrays.copyOfRange(frame, Integer.BYTES, frame.length));

        assertThat(decoder.next()).isEqualTo(value);
        assertThat(decoder.hasNext()).isFalse();
    }

    @Property(seed = "1")
    void anythingElseIsRefused(@ForAll @Chars({'n', 'i', 's', 'b', 'l', 'm', 0, 0, 1, 2, 127, 255}) String noise) {
        Throwable fault = catchThrowable(new Decoder(noise.getBytes(StandardCharsets.ISO_8859_1))::next);

        assertThat(fault == null || fault instanceof Refusal).as("%s", fault).isTrue();
    }

    @Test
    void deepNestingIsRefusedBeforeTheStackRunsOut() {
        Decoder nested = new Decoder("l\1\0\0\0".repeat(20_000).getBytes(StandardCharsets.US_ASCII));

        assertThatExceptionOfType(Refusal.class).isThrownBy(nested::next).withMessageContaining("8 deep");
    }

    @Provide
    Arbitrary<Object> values() {
        Arbitrary<Object> plain = Arbitraries.oneOf(
                Arbitraries.longs(), Arbitraries.doubles(), Arbitraries.strings(), Arbitraries.of(true, false));
        return Arbitraries.oneOf(plain, plain.list().ofMaxSize(40).map(list -> Map.of("key", List.of(list))));
    }
}
