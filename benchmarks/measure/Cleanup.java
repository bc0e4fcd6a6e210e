package measure;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import org.springframework.util.FileSystemUtils;

/** Removes a data folder when the benchmark ends, however it does. */
final class Cleanup {
    private Cleanup() {}

    static void atExit(Closeable user, Path folder) {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            try {
                user.close();
                FileSystemUtils.deleteRecursively(folder);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }));
    }
}
