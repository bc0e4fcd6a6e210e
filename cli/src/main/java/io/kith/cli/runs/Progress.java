package io.kith.cli.runs;

import java.io.PrintWriter;
import java.util.Locale;
import picocli.CommandLine.Help.Ansi;

/** Shows how far a run has come: on a terminal in one line that is rewritten, and elsewhere in a line for each tenth. */
public final class Progress {
    private static final int WIDTH = 30;

    private final PrintWriter err;
    private final double totalSeconds;
    private final int steps;
    private final boolean terminal;
    private int shown;

    public Progress(PrintWriter err, double totalSeconds) {
        this.err = err;
        this.totalSeconds = totalSeconds;
        terminal = Ansi.AUTO.enabled();
        steps = terminal ? 100 : 10;
    }

    /** Cheap enough to call at every step. The last call must reach the total. */
    public void reached(double seconds) {
        double part = Math.min(1, seconds / totalSeconds);
        if ((int) (part * steps) <= shown) {
            return;
        }
        shown = (int) (part * steps);
        int filled = (int) (part * WIDTH);
        err.print(String.format(
                Locale.ROOT,
                "[%s%s] %.0f of %.0f s%s",
                "#".repeat(filled),
                ".".repeat(WIDTH - filled),
                part * totalSeconds,
                totalSeconds,
                terminal && shown < steps ? "\r" : System.lineSeparator()));
        err.flush();
    }
}
