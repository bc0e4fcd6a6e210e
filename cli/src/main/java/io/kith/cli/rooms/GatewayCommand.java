package io.kith.cli.rooms;

import io.kith.agent.core.AgentSetup;
import io.kith.cli.runs.FiguresOutput;
import io.kith.cli.simulate.Allowed;
import io.kith.gateway.rooms.Quota;
import io.kith.gateway.rooms.RoomGateway;
import io.kith.service.settings.SettingException;
import io.kith.simulator.workload.InputException;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Serves until Ctrl-C or SIGTERM, and then exits with 0. It keeps nothing, so there is nothing to stop in order. */
@Command(
        name = "gateway",
        header = "Run a meeting point and fallback for rooms, with no database, until stopped.",
        description = "Whoever founds a room needs its admission key, which it reads from --key-file or "
                + GatewayCommand.KEY_VARIABLE + ".",
        footer = {"  openssl rand -base64 24 > gateway.key", "  kith gateway --key-file gateway.key --listen 0.0.0.0"})
public final class GatewayCommand implements Callable<Integer> {
    static final String KEY_VARIABLE = "KITH_ADMISSION_KEY";

    /** Any invite lets its holder test guesses at the key offline. */
    private static final int SHORTEST_KEY = 24;

    private static final int LONGEST_KEY = 1024;

    @Option(
            names = "--key-file",
            paramLabel = "FILE",
            description = "Holds the admission key: " + SHORTEST_KEY + " random characters or more.")
    private @Nullable Path keyFile;

    @Option(
            names = "--listen",
            paramLabel = "IP",
            description = "The address to listen on; 0.0.0.0 is all. Default: 127.0.0.1.")
    private String listen = "127.0.0.1";

    @Option(names = "--port", paramLabel = "N", description = "The UDP port; 0 picks a free one. Default: 9083.")
    private int port = 9083;

    @Option(names = "--rooms", paramLabel = "N", description = "The most rooms at a time. Default: 100.")
    private int rooms = 100;

    @Option(
            names = "--room-kbps",
            paramLabel = "KBPS",
            description = "The most that it sends to one room's members together. Default: 4000.")
    private int roomKbps = 4000;

    @Spec
    private CommandSpec spec = CommandSpec.create();

    @Override
    public Integer call() throws InterruptedException {
        Allowed.within("--port", port, 0, 65_535);
        Allowed.within("--rooms", rooms, 1, 10_000);
        Allowed.within("--room-kbps", roomKbps, 64, 10_000_000);
        InetSocketAddress address = new InetSocketAddress(listen, port);
        if (address.isUnresolved()) {
            throw new InputException("--listen: " + listen + " has no address");
        }
        try (RoomGateway gateway =
                new RoomGateway(address, key(), new Quota(rooms, AgentSetup.bytesPerSecond(roomKbps)))) {
            // Left to itself, the JVM would report the signal as a failure.
            Runtime.getRuntime()
                    .addShutdownHook(new Thread(() -> Runtime.getRuntime().halt(ExitCode.OK), "stop"));
            PrintWriter out = spec.commandLine().getOut();
            FiguresOutput.line(
                    out,
                    "The gateway is ready on UDP port %d of %s. Ctrl-C stops it.",
                    gateway.address().getPort(),
                    listen);
            out.flush();
            new CountDownLatch(1).await();
            return ExitCode.OK;
        } catch (SettingException e) {
            throw new InputException(String.valueOf(e.getMessage()));
        }
    }

    private String key() {
        String key =
                (keyFile == null ? Objects.requireNonNullElse(System.getenv(KEY_VARIABLE), "") : read(keyFile)).strip();
        if (key.length() < SHORTEST_KEY || key.length() > LONGEST_KEY) {
            throw new InputException("The gateway needs an admission key of " + SHORTEST_KEY + " to " + LONGEST_KEY
                    + " characters, in --key-file or " + KEY_VARIABLE);
        }
        return key;
    }

    private static String read(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            return new String(in.readNBytes(4 * LONGEST_KEY), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new InputException("--key-file: " + file + " cannot be read");
        }
    }
}
