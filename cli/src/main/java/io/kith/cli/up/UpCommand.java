package io.kith.cli.up;

import io.kith.cli.platform.Certificate;
import io.kith.cli.platform.Endpoints;
import io.kith.cli.platform.Platform;
import io.kith.cli.platform.Reach;
import io.kith.simulator.workload.InputException;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Serves until Ctrl-C or SIGTERM, and then stops in order and exits with 0. */
@Command(
        name = "up",
        header = "Run the four services on an embedded PostgreSQL until stopped.",
        description = "Once they are ready, DIR/endpoints.json holds their URLs and the API key.",
        footer = {
            "  kith up --data kith-data",
            "  kith up --data kith-data --port 0",
            "  kith up --data kith-data --public-address play.example.com"
        })
public final class UpCommand implements Callable<Integer> {
    @Mixin
    private final DataOption data = new DataOption();

    @Option(
            names = "--port",
            paramLabel = "N",
            description = "REST is on ports N to N+3, and players use N+1000 to N+1003 (the last for UDP too)."
                    + " 0 picks free ports. Default: 8080.")
    private int port = 8080;

    @Option(
            names = "--public-address",
            paramLabel = "HOST",
            description = "Serve players at this name or address, over TLS. Without it, loopback alone.")
    private @Nullable String publicHost;

    @Option(
            names = "--listen",
            paramLabel = "IP",
            description = "With --public-address, listen on this address only. Default: all of them.")
    private @Nullable String listen;

    @Option(
            names = "--tls-certificate",
            paramLabel = "FILE",
            description = "Your certificate chain, as PEM. Without it one is generated, and tickets pin it.")
    private @Nullable Path chainFile;

    @Option(names = "--tls-key", paramLabel = "FILE", description = "That certificate's private key, as PEM.")
    private @Nullable Path keyFile;

    @Spec
    private CommandSpec spec = CommandSpec.create();

    private volatile boolean failed;

    @Override
    public Integer call() throws IOException, InterruptedException {
        PrintWriter out = spec.commandLine().getOut();
        Path folder = data.folder();
        Platform platform = new Platform(folder);
        Reach reach = reach();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(platform), "stop"));
        try (platform) {
            Endpoints endpoints = platform.start(port, reach, Map.of());
            out.printf("Kith is ready. Ctrl-C stops it.%n%n");
            out.printf("  tracker       %s%n  social graph  %s%n", endpoints.tracker(), endpoints.socialGraph());
            out.printf("  ledger        %s%n  gateway       %s%n%n", endpoints.ledger(), endpoints.gateway());
            out.printf("The console is at %s%n", endpoints.console());
            out.printf("The API key is in %s%n", Endpoints.file(folder));
            if (reach.tls() && reach.certificate() == null) {
                out.printf("Have your backend trust %s%n", Platform.certificateFile(folder));
            }
            new CountDownLatch(1).await();
            return ExitCode.OK;
        } finally {
            failed = true;
        }
    }

    private Reach reach() {
        if (publicHost == null) {
            if (listen != null || chainFile != null || keyFile != null) {
                throw new InputException("--listen, --tls-certificate and --tls-key need --public-address");
            }
            return Reach.LOOPBACK;
        }
        if (chainFile != null && keyFile != null) {
            return Reach.publicAt(publicHost, listen, Certificate.read(chainFile, keyFile));
        }
        if (chainFile != null || keyFile != null) {
            throw new InputException("--tls-certificate and --tls-key go together");
        }
        return Reach.publicAt(publicHost, listen, null);
    }

    /** Left to itself, the JVM would report the signal as a failure. */
    private void stop(Platform platform) {
        try {
            platform.close();
            if (!failed) {
                Runtime.getRuntime().halt(ExitCode.OK);
            }
        } catch (IOException e) {
            spec.commandLine().getErr().println("kith: " + e.getMessage());
            Runtime.getRuntime().halt(ExitCode.SOFTWARE);
        }
    }
}
