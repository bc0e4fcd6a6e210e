package io.kith.ledger.receipts;

import io.kith.ledger.accounts.Postings;
import io.kith.ledger.crediting.Posting;
import io.kith.ledger.crediting.Report;
import io.kith.ledger.crediting.Tallies;
import io.kith.ledger.crediting.Tally;
import io.kith.ledger.crediting.Verdict;
import java.time.Clock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.springframework.stereotype.Component;
import org.springframework.transaction.annotation.Transactional;

/** Runs the crediting rules over any number of reports, in one transaction with a fixed number of statements. */
@Component
class Bookkeeper {
    record Outcome(List<Verdict> verdicts, Posting posting) {}

    private final TallyTable table;
    private final Postings postings;
    private final Clock clock;

    Bookkeeper(TallyTable table, Postings postings, Clock clock) {
        this.table = table;
        this.postings = postings;
        this.clock = clock;
    }

    @Transactional
    Outcome enter(List<Report> reports) {
        Map<Tally.Key, Tally> stored = table.lockAndRead(reports);
        Map<Tally.Key, Tally> changed = new HashMap<>(stored);
        Outcome outcome = new Outcome(new ArrayList<>(), new Posting());
        Tallies tallies = new Tallies(changed, outcome.verdicts()::add);
        long nowMillis = clock.millis();
        for (Report report : reports) {
            tallies.count(report, nowMillis, outcome.posting());
        }
        stored.forEach(changed::remove);
        table.write(changed);
        postings.post(outcome.posting());
        return outcome;
    }
}
