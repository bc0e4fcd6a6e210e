package io.kith.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import picocli.CommandLine;

class HelpTest {
    static Stream<String> commands() {
        return family(KithCommand.commandLine())
                .map(command -> command.getCommandSpec().qualifiedName());
    }

    private static Stream<CommandLine> family(CommandLine command) {
        return Stream.concat(
                Stream.of(command),
                command.getSubcommands().values().stream()
                        .filter(inner -> !inner.getCommandSpec().helpCommand())
                        .flatMap(HelpTest::family));
    }

    @ParameterizedTest
    @MethodSource("commands")
    void everyCommandHasAnExampleOfItsOwnAndEveryExampleParses(String command) {
        Invocation help = Invocation.of(arguments(command + " --help"));
        List<String> examples = help.out()
                .split("Examples:\\R", 2)[1]
                .lines()
                .map(line -> line.strip().split(" {2,}| [<>|] |\\)$", 2)[0])
                .filter(line -> line.contains("kith "))
                .map(line -> line.substring(line.indexOf("kith ")))
                .toList();

        assertThat(help.status()).isZero();
        assertThat(examples).anyMatch(example -> example.startsWith(command));
        examples.forEach(example -> KithCommand.commandLine().parseArgs(arguments(example)));
    }

    @Test
    void completionOffersCommandsAndTheirOptions() {
        assertThat(Invocation.of("completion").out())
                .contains("complete -F _complete_kith", "doctor", "--public-address");
    }

    private static String[] arguments(String line) {
        return Arrays.stream(line.split(" ")).skip(1).toArray(String[]::new);
    }
}
