package io.kith.cli.doctor;

import io.kith.cli.doctor.Finding.Verdict;
import io.kith.protocol.ticket.RefusedException;
import io.kith.protocol.ticket.Tickets;
import io.kith.simulator.workload.InputException;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Help;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import tools.jackson.databind.json.JsonMapper;

@Command(
        name = "doctor",
        header = "Say whether this network can play, and what to fix.",
        description = "It joins with the ticket, which ends any other join of that player, and loads the uplink for a"
                + " few seconds. It exits with 0 if the game can be played from here, and with 1 if not.",
        footer = {"  kith doctor < ticket.txt", "  kith doctor --json < ticket.txt   For a support request"})
public final class DoctorCommand implements Callable<Integer> {
    private static final int LONGEST_TICKET = 16 * 1024;
    private static final int LONGEST_TIMEOUT = 600;

    @Parameters(
            arity = "0..1",
            paramLabel = "TICKET",
            description =
                    "By default it is read from standard input, up to its end (Ctrl-D), where this machine's other users cannot see it.")
    private @Nullable String argument;

    @Option(names = "--timeout", paramLabel = "SECONDS", description = "How long to try the tracker. Default: 10.")
    private int timeoutSeconds = 10;

    @Option(names = "--json", description = "Print one JSON object, and nothing else, on standard output.")
    private boolean json;

    @Spec
    private CommandSpec spec = CommandSpec.create();

    record Report(boolean playable, List<Finding> findings) {}

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (timeoutSeconds < 1 || timeoutSeconds > LONGEST_TIMEOUT) {
            throw new InputException("--timeout must be from 1 to " + LONGEST_TIMEOUT + ", not " + timeoutSeconds);
        }
        PrintWriter out = spec.commandLine().getOut();
        List<Finding> findings = new ArrayList<>();
        new Examination(finding -> {
                    findings.add(finding);
                    print(finding, json ? spec.commandLine().getErr() : out);
                })
                .run(ticket(), Duration.ofSeconds(timeoutSeconds));
        boolean playable = findings.stream().noneMatch(finding -> finding.verdict() == Verdict.PROBLEM);
        if (json) {
            out.println(JsonMapper.shared().writeValueAsString(new Report(playable, findings)));
        } else {
            out.println(playable ? "The game can be played from here." : "The game cannot be played from here.");
        }
        return playable ? ExitCode.OK : ExitCode.SOFTWARE;
    }

    private String ticket() throws IOException {
        String ticket = argument;
        if (ticket == null) {
            ticket = new String(System.in.readNBytes(LONGEST_TICKET), StandardCharsets.UTF_8);
        }
        try {
            Tickets.read(ticket);
        } catch (RefusedException e) {
            throw new InputException(String.valueOf(e.getMessage()));
        }
        return ticket;
    }

    private static void print(Finding finding, PrintWriter out) {
        Help.TextTable table = Help.TextTable.forColumnWidths(Help.defaultColorScheme(Help.Ansi.OFF), 14, 9, 77);
        table.indentWrappedLines = 0;
        // A ticket's names are anybody's text, and must not steer the terminal.
        String text = finding.text().replaceAll("\\p{Cc}", "?");
        table.addRowValues(finding.subject(), finding.verdict().name().toLowerCase(Locale.ROOT), text);
        if (!finding.advice().isEmpty()) {
            table.addRowValues("", "to do", finding.advice());
        }
        out.print(table);
        out.flush();
    }
}
