package io.kith.cli.up;

import io.kith.simulator.workload.InputException;
import java.nio.file.Path;
import picocli.CommandLine.Option;

/** A mixin that names the data folder. */
final class DataOption {
    @Option(
            names = "--data",
            paramLabel = "DIR",
            required = true,
            description = "The folder for the database and the secrets. The first kith up makes it.")
    private Path folder = Path.of("");

    Path folder() {
        if (folder.toString().isEmpty()) {
            throw new InputException("--data needs a folder's name");
        }
        return folder;
    }
}
