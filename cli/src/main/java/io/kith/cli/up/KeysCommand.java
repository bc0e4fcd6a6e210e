package io.kith.cli.up;

import io.kith.cli.platform.KeyKind;
import io.kith.cli.platform.Secrets;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Changes a data folder's key files, which a running platform follows. It prints no key. */
@Command(
        name = "keys",
        header = "Rotate the keys of a data folder, with no downtime.",
        description = "A running kith up follows within a few seconds.",
        footer = {
            "  kith keys rotate api --data kith-data   Then give your backends the new key",
            "  kith keys retire api --data kith-data   Once they all have it"
        })
public final class KeysCommand implements Callable<Integer> {
    enum Step {
        ROTATE,
        RETIRE
    }

    @Parameters(
            index = "0",
            paramLabel = "STEP",
            description = "rotate puts a new key in use and still accepts the old ones; retire stops accepting those.")
    private Step step = Step.ROTATE;

    @Parameters(index = "1", paramLabel = "KIND", description = "api, read-only, or signing (for tickets).")
    private KeyKind kind = KeyKind.API;

    @Mixin
    private final DataOption data = new DataOption();

    @Spec
    private CommandSpec spec = CommandSpec.create();

    @Override
    public Integer call() throws IOException {
        PrintWriter out = spec.commandLine().getOut();
        Secrets secrets = Secrets.in(data.folder());
        if (step == Step.ROTATE) {
            secrets.rotate(kind);
            out.printf(
                    "The new %s key is the first line of %s. The old ones work until you retire them.%n",
                    kind, secrets.file(kind));
        } else {
            out.printf("Old %s keys retired: %d.%n", kind, secrets.retire(kind));
        }
        return ExitCode.OK;
    }
}
