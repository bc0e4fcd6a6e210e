package io.kith.cli;

import java.io.PrintWriter;
import java.io.StringWriter;

/** What a command that ran in this JVM came to. */
record Invocation(int status, String out, String err) {
    static Invocation of(String... arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int status = KithCommand.commandLine()
                .setOut(new PrintWriter(out))
                .setErr(new PrintWriter(err))
                .execute(arguments);
        return new Invocation(status, out.toString(), err.toString());
    }
}
