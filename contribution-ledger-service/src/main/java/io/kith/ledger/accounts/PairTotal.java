package io.kith.ledger.accounts;

import io.kith.ledger.crediting.Flow;
import io.kith.ledger.crediting.Pair;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.IdClass;
import jakarta.persistence.Table;
import org.hibernate.annotations.Immutable;

@Entity
@Immutable
@IdClass(Pair.class)
@Table(name = "pairs")
class PairTotal {
    @Id
    private String relay;

    @Id
    private String source;

    private long receivedBytes;
    private long handedBytes;

    protected PairTotal() {}

    Pair pair() {
        return new Pair(relay, source);
    }

    Flow flow() {
        return new Flow(receivedBytes, handedBytes);
    }
}
