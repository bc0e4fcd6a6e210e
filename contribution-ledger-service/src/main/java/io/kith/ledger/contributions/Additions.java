package io.kith.ledger.contributions;

import io.kith.ledger.accounts.Postings;
import io.kith.ledger.crediting.Posting;
import io.kith.service.rest.Problem;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import org.springframework.stereotype.Component;
import org.springframework.transaction.annotation.Transactional;

/** Posts a backend's additions: all that are new, or none. */
@Component
class Additions {
    /** A request has room for fewer than 110,000 additions, so their sum is far from overflowing. */
    static final long MOST_IN_ONE = 10_000_000_000_000L;

    /** Half the range of a total. The other half is kept for receipts, so that no backend can make them overflow. */
    private static final long HIGHEST_TOTAL = 1L << 62;

    record Addition(UUID id, Consumer<Posting> effect) {}

    /** How many additions were new, and how many had an id that was already used. */
    record Counted(int counted, int repeated) {}

    private final RequestIds ids;
    private final Postings postings;

    Additions(RequestIds ids, Postings postings) {
        this.ids = ids;
        this.postings = postings;
    }

    @Transactional
    Counted post(List<Addition> additions) {
        Map<UUID, Addition> firsts = new LinkedHashMap<>();
        additions.forEach(addition -> firsts.putIfAbsent(addition.id(), addition));
        Set<UUID> fresh = ids.claim(firsts.keySet());
        firsts.keySet().retainAll(fresh);
        Posting posting = new Posting();
        firsts.values().forEach(addition -> addition.effect().accept(posting));
        if (postings.post(posting) > HIGHEST_TOTAL) {
            throw Problem.conflict("This would take an account's total past the limit of 2^62");
        }
        return new Counted(fresh.size(), additions.size() - fresh.size());
    }
}
