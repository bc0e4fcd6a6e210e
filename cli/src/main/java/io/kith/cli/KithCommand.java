package io.kith.cli;

import io.kith.cli.agent.AgentCommand;
import io.kith.cli.demo.DemoCommand;
import io.kith.cli.doctor.DoctorCommand;
import io.kith.cli.rooms.GatewayCommand;
import io.kith.cli.simulate.SimulateCommand;
import io.kith.cli.up.KeysCommand;
import io.kith.cli.up.UpCommand;
import io.kith.simulator.workload.InputException;
import java.io.IOException;
import java.io.UncheckedIOException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The entry point. Exits with 0, with 2 for a usage or input error, or with 1 for any other failure. */
@Command(
        name = "kith",
        description = "Carries a game's real-time streams over its players' own uplinks.",
        subcommands = {
            DemoCommand.class,
            SimulateCommand.class,
            UpCommand.class,
            KeysCommand.class,
            GatewayCommand.class,
            AgentCommand.class,
            DoctorCommand.class,
            CompletionCommand.class,
            CommandLine.HelpCommand.class
        },
        scope = ScopeType.INHERIT,
        mixinStandardHelpOptions = true,
        versionProvider = KithCommand.Version.class,
        sortOptions = false,
        abbreviateSynopsis = true,
        usageHelpWidth = 100,
        footerHeading = "%nExamples:%n",
        footer = {
            "  kith demo                  Watch a crowd relay for each other",
            "  kith up --data kith-data   Serve your own game",
            "  kith demo --help           A command's own options"
        })
public final class KithCommand {
    private KithCommand() {}

    public static void main(String[] args) {
        CommandLine kith = commandLine();
        // Standard output is the commands' alone: whatever a library logs goes to standard error.
        kith.setOut(kith.getOut());
        System.setOut(System.err);
        System.exit(kith.execute(args));
    }

    static CommandLine commandLine() {
        return new CommandLine(new KithCommand())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExpandAtFiles(false)
                .setExecutionStrategy(KithCommand::run)
                .setParameterExceptionHandler((fault, args) -> misused(fault))
                .setExecutionExceptionHandler(KithCommand::failed);
    }

    /** Only the last command runs, so whatever was given to one before it would be ignored in silence. */
    private static int run(ParseResult parsed) {
        Integer helped = CommandLine.executeHelpRequest(parsed);
        if (helped != null) {
            return helped;
        }
        for (ParseResult outer = parsed; outer.hasSubcommand(); outer = outer.subcommand()) {
            if (!outer.matchedArgs().isEmpty()) {
                CommandSpec inner = outer.subcommand().commandSpec();
                throw new ParameterException(
                        inner.commandLine(), inner.name() + " has options of its own, which come after it");
            }
        }
        return new CommandLine.RunLast().execute(parsed);
    }

    private static int misused(ParameterException fault) {
        CommandLine command = fault.getCommandLine();
        String hint = fault instanceof UnmatchedArgumentException unmatched
                        && !unmatched.getSuggestions().isEmpty()
                ? "Did you mean " + unmatched.getSuggestions().get(0) + "?"
                : "See " + command.getCommandSpec().qualifiedName() + " --help.";
        return report(command, fault.getMessage() + ". " + hint, ExitCode.USAGE);
    }

    /** Anything else is a fault in Kith, whose stack trace is worth having. */
    private static int failed(Exception fault, CommandLine command, ParseResult parsed) throws Exception {
        if (fault instanceof InputException) {
            return report(command, String.valueOf(fault.getMessage()), ExitCode.USAGE);
        }
        if (fault instanceof IOException || fault instanceof UncheckedIOException) {
            // The JDK's own kinds often say no more than a path.
            boolean worded = fault.getClass() == IOException.class;
            return report(command, worded ? String.valueOf(fault.getMessage()) : fault.toString(), ExitCode.SOFTWARE);
        }
        throw fault;
    }

    private static int report(CommandLine command, String message, int status) {
        command.getErr().println("kith: " + message);
        return status;
    }

    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            String version = KithCommand.class.getPackage().getImplementationVersion();
            return new String[] {"kith " + (version == null ? "(not packaged)" : version)};
        }
    }
}
