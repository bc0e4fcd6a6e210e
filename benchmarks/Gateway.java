import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import measure.Report;
import relay.Comparison;
import relay.Traffic;

/** Copies for each CPU-second, beside coturn. Arguments: [crowdSmall|crowdLarge|sparse]... [--json] */
public final class Gateway {
    private Gateway() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        Map<String, Traffic> cases = new LinkedHashMap<>();
        cases.put("crowdSmall", new Traffic(50, 100, 20));
        cases.put("crowdLarge", new Traffic(50, 1000, 20));
        cases.put("sparse", new Traffic(8, 1000, 10));

        Report report = new Report(args, List.copyOf(cases.keySet()));
        Comparison comparison = new Comparison(report);
        report.cases().forEach(name -> comparison.measure(name, cases.get(name)));
        report.finish();
    }
}
