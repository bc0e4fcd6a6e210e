package measure;

import io.kith.cli.simulate.SimulateCommand;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.Writer;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The command that {@code kith simulate} runs, in this JVM so that it warms up only once. */
public final class SimulateHere {
    private SimulateHere() {}

    public static JsonNode run(List<String> args) {
        StringWriter out = new StringWriter();
        int status = new CommandLine(new SimulateCommand())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setOut(new PrintWriter(out, true))
                .setErr(new PrintWriter(Writer.nullWriter()))
                .execute(Stream.concat(args.stream(), Stream.of("--json")).toArray(String[]::new));
        if (status != 0) {
            throw new IllegalStateException("This failed: ./kith simulate " + String.join(" ", args));
        }
        return JsonMapper.shared().readTree(out.toString());
    }
}
