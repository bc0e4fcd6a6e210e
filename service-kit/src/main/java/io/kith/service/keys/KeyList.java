package io.kith.service.keys;

import io.kith.service.settings.SettingException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.core.env.Environment;

/** The keys of one kind: those of a setting, then those of the file that {@code <setting>-file} names. */
record KeyList(Environment environment, String setting, int shortest) {
    /** A comma would split a key in a setting, and a blank or another script would not survive a header. */
    private static final Pattern ALLOWED = Pattern.compile("[!-~&&[^,]]+");

    boolean hasFile() {
        return !file().isEmpty();
    }

    List<String> read() {
        List<String> keys = new ArrayList<>(Binder.get(environment)
                .bind(setting, Bindable.listOf(String.class))
                .orElseGet(List::of));
        if (hasFile()) {
            try {
                keys.addAll(List.of(Files.readString(Path.of(file())).split("[,\\r\\n]")));
            } catch (IOException e) {
                throw new SettingException(setting + "-file cannot be read: " + e);
            }
        }
        keys.replaceAll(String::strip);
        keys.removeIf(String::isEmpty);
        if (keys.stream()
                .anyMatch(
                        key -> key.length() < shortest || !ALLOWED.matcher(key).matches())) {
            throw new SettingException("Each of " + setting + " must be " + shortest
                    + " or more ASCII characters, with no comma or blank");
        }
        return keys;
    }

    List<String> readAtLeastOne() {
        List<String> keys = read();
        if (keys.isEmpty()) {
            throw new SettingException(
                    "Set " + setting + " or " + setting + "-file; 'openssl rand -hex 32' makes a good key");
        }
        return keys;
    }

    private String file() {
        return environment.getProperty(setting + "-file", "");
    }
}
