package io.kith.cli.simulate;

import io.kith.simulator.workload.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Where a page goes. It is tried before the simulation starts, and an older page stands until the new one is ready. */
public final class PageFile {
    private static final Set<String> OUTPUTS = Set.of("--report", "--figures");
    private static final Set<String> NOT_SETTINGS = Set.of("--report", "--figures", "--json", "--policy");

    private final Path file;
    private final CommandSpec command;

    public PageFile(Path file, CommandSpec command) {
        this.file = file;
        this.command = command;
        if (Files.isDirectory(file)) {
            throw refusal("it is a folder");
        }
        if (!Files.isDirectory(file.toAbsolutePath().resolveSibling("."))) {
            throw refusal("its folder does not exist");
        }
        try {
            checkIsNoInput();
            boolean existed = Files.exists(file, LinkOption.NOFOLLOW_LINKS);
            Files.write(file, new byte[0], StandardOpenOption.CREATE, StandardOpenOption.APPEND);
            if (!existed) {
                Files.delete(file);
            }
        } catch (IOException e) {
            throw refusal("no file can be written there");
        }
    }

    /** The options that shaped the run. Pages get passed around, so a file is named without its folders. */
    public Map<String, String> settings() {
        Map<String, String> settings = new LinkedHashMap<>();
        for (OptionSpec option : command.options()) {
            Object value = option.getValue();
            if (value != null && !value.equals(false) && !NOT_SETTINGS.contains(option.longestName())) {
                settings.put(option.longestName(), typed(value));
            }
        }
        return settings;
    }

    public void write(String page) throws IOException {
        Files.writeString(file, page);
        command.commandLine().getErr().println("Wrote " + file);
    }

    private void checkIsNoInput() throws IOException {
        for (OptionSpec option : command.options()) {
            Object value = option.getValue();
            if (value instanceof Path input
                    && !OUTPUTS.contains(option.longestName())
                    && Files.exists(input)
                    && Files.exists(file)
                    && Files.isSameFile(input, file)) {
                throw refusal("it is the file of " + option.longestName());
            }
        }
    }

    private static String typed(Object value) {
        if (value instanceof Path path) {
            return String.valueOf(path.getFileName());
        }
        if (value instanceof Enum<?> choice) {
            return Allowed.name(choice);
        }
        return value instanceof Double number ? Allowed.plain(number) : value.toString();
    }

    private InputException refusal(String cause) {
        return new InputException("The page cannot go to " + file + ": " + cause);
    }
}
