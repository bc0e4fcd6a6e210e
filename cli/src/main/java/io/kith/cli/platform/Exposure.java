package io.kith.cli.platform;

import com.google.common.net.InetAddresses;
import io.kith.simulator.workload.InputException;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** Turns a {@link Reach} into settings: where the services listen, and what each caller is told of them. */
final class Exposure {
    private final Reach reach;
    private final Map<String, Object> settings = new HashMap<>();
    private String insidePin = "";
    private String outsidePin = "";

    /** With TLS, this leaves the certificate in the folder's {@code tls/}. */
    Exposure(Reach reach, DataFolder data) throws IOException {
        this.reach = reach;
        settings.put("server.address", InetAddresses.toAddrString(reach.listenAddress()));
        if (!reach.tls()) {
            return;
        }
        Path chainFile = Platform.certificateFile(data.path());
        Path keyFile = chainFile.resolveSibling("key.pem");
        Certificate certificate = choose(chainFile, keyFile, PrivateFiles.makeFolder(keyFile.resolveSibling("")));
        // The services are given a copy: they pin each other, and so must not follow a renewal while they run.
        Files.deleteIfExists(chainFile);
        certificate.write(chainFile, keyFile);
        settings.put("kith.tls.certificate", chainFile.toString());
        settings.put("kith.tls.key", keyFile.toString());
        insidePin = certificate.pin();
        outsidePin = certificate.isPubliclyTrusted() ? "" : certificate.pin();
    }

    Map<String, Object> settings() {
        return settings;
    }

    String host() {
        return reach.host();
    }

    /** A service's gRPC address as another service is to use it. */
    Map<String, Object> inside(String setting, Ports.Pair ports) {
        return remote(setting, reach.inside(ports.players()), insidePin);
    }

    /** A service's gRPC address as players are to use it. */
    Map<String, Object> outside(String setting, Ports.Pair ports) {
        return remote(setting, reach.outside(ports.players()), outsidePin);
    }

    URI url(Ports.Pair ports) {
        return URI.create((reach.tls() ? "https://" : "http://") + reach.outside(ports.http()));
    }

    private Map<String, Object> remote(String setting, String target, String pin) {
        return Map.of(setting + ".target", target, setting + ".tls", reach.tls(), setting + ".pins", pin);
    }

    /** The one from the last start is kept where it will do, so that backends and players go on trusting it. */
    private Certificate choose(Path chainFile, Path keyFile, Path folder) throws IOException {
        Certificate given = reach.certificate();
        if (given != null) {
            if (!given.serves(reach.host())) {
                throw new InputException("The certificate has expired, is not valid yet, or does not list "
                        + reach.host() + " among its subject's alternative names");
            }
            return given;
        }
        Certificate kept = Files.exists(chainFile) ? Certificate.read(chainFile, keyFile) : null;
        return kept != null && kept.serves(reach.host()) ? kept : SelfSigned.generate(reach.host(), folder);
    }
}
