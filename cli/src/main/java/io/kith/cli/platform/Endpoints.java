package io.kith.cli.platform;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import tools.jackson.databind.json.JsonMapper;

/** What a backend needs to call a deployment: the services' base URLs, and its keys. */
public record Endpoints(URI tracker, URI socialGraph, URI ledger, URI gateway, String apiKey, String readOnlyKey) {
    /** It exists for as long as the platform in that data folder is ready. */
    public static Path file(Path folder) {
        return folder.resolve("endpoints.json");
    }

    public static Endpoints read(Path folder) throws IOException {
        return JsonMapper.shared().readValue(Files.readAllBytes(file(folder)), Endpoints.class);
    }

    public URI console() {
        return tracker.resolve("/console/");
    }

    void write(Path folder) throws IOException {
        PrivateFiles.write(
                file(folder),
                JsonMapper.shared().writerWithDefaultPrettyPrinter().writeValueAsString(this) + "\n");
    }

    Endpoints withKeys(String apiKey, String readOnlyKey) {
        return new Endpoints(tracker, socialGraph, ledger, gateway, apiKey, readOnlyKey);
    }

    @Override
    public String toString() {
        return "Endpoints[tracker=" + tracker + "]";
    }
}
