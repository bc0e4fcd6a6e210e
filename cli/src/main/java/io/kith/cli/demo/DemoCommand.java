package io.kith.cli.demo;

import io.kith.cli.crowd.Backend;
import io.kith.cli.platform.Endpoints;
import io.kith.cli.platform.Platform;
import io.kith.cli.platform.Reach;
import io.kith.cli.runs.FiguresOutput;
import io.kith.cli.runs.WorkloadOptions;
import io.kith.simulator.workload.InputException;
import io.kith.simulator.workload.Workload;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.Callable;
import org.springframework.boot.logging.LogLevel;
import org.springframework.boot.logging.LoggingSystem;
import org.springframework.util.FileSystemUtils;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** Runs a {@link Demo} on a platform of its own, in a folder that is gone afterwards. */
@Command(
        name = "demo",
        header = "Play a crowd of real agents over UDP, and print who carried what.",
        description = "It starts the whole platform on loopback. By default 100 players play for 30 s.",
        footer = {
            "  kith demo",
            "  kith demo --uplink 512 --duration 60",
            "  kith demo --movement match.csv --aoe 75 --friends friends.txt --json"
        })
public final class DemoCommand implements Callable<Integer> {
    private static final int PLAYERS = 100;
    private static final int SECONDS = 30;

    /** Each has four sockets in this one process. */
    private static final int MOST_PLAYERS = 1000;

    @Mixin
    private final WorkloadOptions options = new WorkloadOptions();

    @Spec
    private CommandSpec spec = CommandSpec.create();

    @Override
    public Integer call() throws IOException, InterruptedException {
        Workload workload = options.builder(PLAYERS, SECONDS).build();
        if (workload.playing().size() > MOST_PLAYERS) {
            throw new InputException("A demo plays at most " + MOST_PLAYERS + " agents, not "
                    + workload.playing().size() + "; kith simulate takes more");
        }
        PrintWriter out = spec.commandLine().getOut();
        PrintWriter err = spec.commandLine().getErr();
        Path folder = Files.createTempDirectory("kith-demo-");
        Platform platform = new Platform(folder);
        Runtime.getRuntime().addShutdownHook(new Thread(() -> discard(platform, folder, err), "discard"));

        err.println("Starting PostgreSQL and the four services");
        Endpoints endpoints = platform.start(0, Reach.LOOPBACK, Map.of("logging.level.io.kith", "warn"));
        // The key only reads, and dies with the demo. A browser sends no fragment to the server.
        err.println("Watch it live: " + endpoints.console() + "#world=" + Demo.WORLD + "&key="
                + URLEncoder.encode(endpoints.readOnlyKey(), StandardCharsets.UTF_8));
        Demo demo = new Demo(new Backend(endpoints), err);
        err.println("Warming up");
        demo.warmUp();
        DemoResult result = demo.play(workload, options.sharing());
        if (options.json()) {
            FiguresOutput.print(result.json(), out);
        } else {
            out.println();
            result.print(out);
        }
        return ExitCode.OK;
    }

    private static void discard(Platform platform, Path folder, PrintWriter err) {
        // After Ctrl-C, agents and services would all complain of each other's going.
        LoggingSystem.get(Demo.class.getClassLoader()).setLogLevel(null, LogLevel.OFF);
        try {
            platform.close();
            FileSystemUtils.deleteRecursively(folder);
        } catch (IOException e) {
            err.println("kith: " + folder + " could not be removed: " + e.getMessage());
        }
    }
}
