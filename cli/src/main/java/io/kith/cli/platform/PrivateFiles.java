package io.kith.cli.platform;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Objects;

/** Files that hold secrets. Only their owner can ever read one, and nobody sees half of one, even after a power cut. */
final class PrivateFiles {
    private PrivateFiles() {}

    /** A folder that exists already is left as it is. */
    static Path makeFolder(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            Files.createDirectories(parent(folder));
            Files.createDirectories(
                    folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
        }
        return folder;
    }

    static void write(Path file, String text) throws IOException {
        // A temporary file is made with access for its owner alone.
        Path draft = Files.createTempFile(parent(file), ".", ".draft");
        Files.writeString(draft, text, StandardOpenOption.WRITE, StandardOpenOption.SYNC);
        // If root rotates a key, the user who runs the platform must still be able to read it.
        if (Files.exists(file)) {
            Files.setOwner(draft, Files.getOwner(file));
        }
        rename(draft, file);
    }

    /** Atomic and durable. */
    static void rename(Path draft, Path target) throws IOException {
        Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
        try (FileChannel folder = FileChannel.open(parent(target))) {
            folder.force(true);
        }
    }

    private static Path parent(Path path) {
        return Objects.requireNonNull(path.toAbsolutePath().getParent());
    }
}
