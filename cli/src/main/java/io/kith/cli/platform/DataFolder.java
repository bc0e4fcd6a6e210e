package io.kith.cli.platform;

import io.kith.simulator.workload.InputException;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** The folder that a platform keeps everything in, held by one process at a time. A process that dies lets go of it. */
final class DataFolder implements Closeable {
    private final Path path;
    private final FileChannel lock;

    private DataFolder(Path path, FileChannel lock) {
        this.path = path;
        this.lock = lock;
    }

    /** Makes the folder if it is missing. */
    static DataFolder hold(Path path) throws IOException {
        FileChannel lock = openLock(path);
        if (lock.tryLock() == null) {
            lock.close();
            throw new InputException(path + " is in use by another kith up; stop that one, or give another --data");
        }
        return new DataFolder(path.toRealPath(), lock);
    }

    Path path() {
        return path;
    }

    @Override
    public void close() throws IOException {
        lock.close();
    }

    private static FileChannel openLock(Path path) throws IOException {
        if (Files.exists(path) && !Files.isDirectory(path)) {
            throw new InputException(path + " is a file, and --data needs a folder");
        }
        try {
            PrivateFiles.makeFolder(path);
            return FileChannel.open(path.resolve("kith.lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        } catch (AccessDeniedException e) {
            throw new InputException("You may not write to " + e.getFile());
        } catch (FileSystemException e) {
            throw new InputException(path + " cannot be a data folder: " + e.getMessage());
        }
    }
}
