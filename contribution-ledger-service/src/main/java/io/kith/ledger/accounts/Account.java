package io.kith.ledger.accounts;

import io.kith.ledger.crediting.Balance;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import org.hibernate.annotations.Immutable;

@Entity
@Immutable
@Table(name = "accounts")
class Account {
    @Id
    private String player;

    private long givenBytes;
    private long takenBytes;
    private long gatewayBytes;
    private long points;

    protected Account() {}

    String player() {
        return player;
    }

    Balance balance() {
        return new Balance(givenBytes, takenBytes, gatewayBytes, points);
    }
}
