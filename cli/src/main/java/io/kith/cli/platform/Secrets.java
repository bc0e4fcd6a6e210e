package io.kith.cli.platform;

import io.kith.protocol.ticket.Notary;
import io.kith.simulator.workload.InputException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;

/** A data folder's secrets: a file for each kind, with the key in use on its first line and older ones below. */
public final class Secrets {
    private static final int KEY_BYTES = 32;
    private static final int MOST_KEYS = 8;
    private static final SecureRandom RANDOM = new SecureRandom();

    private final Path folder;

    private Secrets(Path dataFolder) {
        folder = dataFolder.resolve("secrets");
    }

    /** Those of a folder that a platform has run in, or runs in now. */
    public static Secrets in(Path dataFolder) {
        Secrets secrets = new Secrets(dataFolder);
        if (!Files.isDirectory(secrets.folder)) {
            throw new InputException(dataFolder + " is not a data folder that kith up has made");
        }
        return secrets;
    }

    /** Generates whichever are missing, and checks the others. */
    static Secrets complete(DataFolder data) throws IOException {
        Secrets secrets = new Secrets(data.path());
        PrivateFiles.makeFolder(secrets.folder);
        if (!Files.exists(secrets.passwordFile())) {
            if (Postgres.existsIn(data.path())) {
                throw new InputException(secrets.passwordFile()
                        + " is missing, and the database cannot be opened without it; restore it from a backup");
            }
            write(secrets.passwordFile(), List.of(generate()));
        }
        for (KeyKind kind : KeyKind.values()) {
            if (!Files.exists(secrets.file(kind))) {
                write(secrets.file(kind), List.of(generate()));
            }
            secrets.keys(kind);
        }
        return secrets;
    }

    /** Puts a new key in use. The older ones are still accepted. */
    public void rotate(KeyKind kind) throws IOException {
        List<String> keys = new ArrayList<>(keys(kind));
        if (keys.size() >= MOST_KEYS) {
            throw new InputException(
                    "At most " + MOST_KEYS + " " + kind + " keys are accepted at once; retire the old ones");
        }
        keys.add(0, generate());
        write(file(kind), keys);
    }

    /** Keeps only the key in use, and says how many others there were. */
    public int retire(KeyKind kind) throws IOException {
        List<String> keys = keys(kind);
        write(file(kind), keys.subList(0, 1));
        return keys.size() - 1;
    }

    public Path file(KeyKind kind) {
        return folder.resolve(kind + "-keys");
    }

    List<String> keys(KeyKind kind) throws IOException {
        return read(file(kind));
    }

    String inUse(KeyKind kind) throws IOException {
        return keys(kind).get(0);
    }

    String databasePassword() throws IOException {
        return read(passwordFile()).get(0);
    }

    Map<String, Object> settings() {
        Map<String, Object> settings = new HashMap<>();
        for (KeyKind kind : KeyKind.values()) {
            // Emptied, so that a variable which was exported for another deployment adds no key to this one.
            settings.put("kith." + kind + "-keys", "");
            settings.put("kith." + kind + "-keys-file", file(kind).toString());
        }
        return settings;
    }

    static String generate() {
        byte[] key = new byte[KEY_BYTES];
        RANDOM.nextBytes(key);
        return HexFormat.of().formatHex(key);
    }

    private Path passwordFile() {
        return folder.resolve("database-password");
    }

    private static List<String> read(Path file) throws IOException {
        List<String> keys = Files.readAllLines(file, StandardCharsets.ISO_8859_1).stream()
                .map(String::strip)
                .filter(line -> !line.isEmpty())
                .toList();
        if (keys.isEmpty()
                || !keys.stream().allMatch(key -> key.matches("[\\w+/=-]{" + Notary.SHORTEST_SECRET + ",}"))) {
            throw new InputException(file + " must hold a key on each line, of " + Notary.SHORTEST_SECRET
                    + " or more letters and digits");
        }
        return keys;
    }

    private static void write(Path file, List<String> keys) throws IOException {
        PrivateFiles.write(file, String.join("\n", keys) + "\n");
    }
}
