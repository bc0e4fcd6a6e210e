package io.kith.service.keys;

import static org.assertj.core.api.Assertions.assertThat;

import io.kith.service.keys.ApiKeys.Access;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.core.env.MapPropertySource;
import org.springframework.core.env.StandardEnvironment;

class ApiKeysTest {
    private static final String OLD = "the-old-key-of-the-test";
    private static final String NEW = "the-new-key-of-the-test";

    private long now;
    private Path file;
    private ApiKeys keys;

    @BeforeEach
    void startWithTheOldKey(@TempDir Path folder) throws IOException {
        file = Files.writeString(folder.resolve("keys"), OLD + "\n");
        StandardEnvironment environment = new StandardEnvironment();
        environment
                .getPropertySources()
                .addFirst(new MapPropertySource("test", Map.of("kith.api-keys-file", file.toString())));
        keys = new ApiKeys(environment, () -> now);
    }

    @Test
    void keysInAFileRotateWithoutARestart() throws IOException {
        assertThat(accessAfterWriting(OLD)).containsExactly(Access.FULL, Access.NONE);
        assertThat(accessAfterWriting(OLD + "\r\n" + NEW)).containsExactly(Access.FULL, Access.FULL);
        assertThat(accessAfterWriting(NEW)).containsExactly(Access.NONE, Access.FULL);
    }

    @Test
    void aFileThatIsHalfWrittenChangesNothing() throws IOException {
        assertThat(accessAfterWriting("")).containsExactly(Access.FULL, Access.NONE);
        assertThat(accessAfterWriting(NEW + "\nthe-")).containsExactly(Access.FULL, Access.NONE);
    }

    private List<Access> accessAfterWriting(String text) throws IOException {
        Files.writeString(file, text);
        now += 1_000_000_000;
        return List.of(keys.accessOf(OLD), keys.accessOf(NEW));
    }
}
