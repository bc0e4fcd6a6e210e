package io.kith.cli.agent;

import io.kith.sidecar.Sidecar;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
        name = "agent",
        header = "Be the agent of one game that is not on the JVM, until that game exits.",
        description = {
            "The game starts it, and reads one line: kith-agent 1 PORT SECRET. It connects to that port on 127.0.0.1,"
                    + " and sends the secret and then its commands. The ticket is one of those, and never an argument.",
            "docs/sidecar.md has the protocol, and examples/ has clients for C# and Python."
        },
        footer = {"  kith agent", "  python3 examples/python/walk.py kith agent < ticket.txt   A game that starts it"})
public final class AgentCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec = CommandSpec.create();

    @Override
    public Integer call() throws IOException {
        Sidecar.serve(spec.commandLine().getOut());
        return ExitCode.OK;
    }
}
