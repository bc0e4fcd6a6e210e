package io.kith.cli;

import picocli.AutoComplete;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
        name = "completion",
        header = "Print a script that completes commands and options in Bash and Zsh.",
        description = "Put the example in ~/.bashrc or ~/.zshrc to have it in every shell.",
        footer = "  source <(kith completion)")
final class CompletionCommand implements Runnable {
    @Spec
    private CommandSpec spec = CommandSpec.create();

    @Override
    public void run() {
        spec.commandLine().getOut().print(AutoComplete.bash("kith", spec.root().commandLine()));
        spec.commandLine().getOut().flush();
    }
}
