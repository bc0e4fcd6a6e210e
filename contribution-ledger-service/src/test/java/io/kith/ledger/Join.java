package io.kith.ledger;

import com.google.protobuf.ByteString;
import io.kith.protocol.rpc.Acquaintance;
import io.kith.protocol.rpc.Acquaintances;
import io.kith.protocol.rpc.GatewayTotal;
import io.kith.protocol.rpc.GatewayUsage;
import io.kith.protocol.rpc.Receipt;
import io.kith.protocol.rpc.Receipts;
import io.kith.protocol.rpc.TokenClaims;
import io.kith.service.testing.TestService;

/** One player's stay in a world whose channels 0 and 1 top out at 1,000 and 100 bytes a second. */
public record Join(TokenClaims claims) {
    public static Join of(String player, long joinedAtMillis) {
        return new Join(TokenClaims.newBuilder()
                .setWorld("arena")
                .setPlayer(player)
                .setMember(player.hashCode())
                .setJoinedAtMillis(joinedAtMillis)
                .setExpiresAtMillis(joinedAtMillis + 86_400_000)
                .addMaxBytesPerSecond(1000)
                .addMaxBytesPerSecond(100)
                .build());
    }

    public static GatewayUsage usage(String run, long tally, String player, long bytes) {
        return GatewayUsage.newBuilder()
                .setRun(ByteString.copyFromUtf8(run))
                .addTotals(GatewayTotal.newBuilder()
                        .setTally(tally)
                        .setPlayer(player)
                        .setBytes(bytes))
                .build();
    }

    public Acquaintances knows(String... players) {
        Acquaintances.Builder named = Acquaintances.newBuilder();
        for (String player : players) {
            named.addPlayers(
                    Acquaintance.newBuilder().setPlayer(player).setVoucher(TestService.NOTARY.voucher(claims, player)));
        }
        return named.build();
    }

    public Receipts received(int tally, String source, String relay, long bytes) {
        return Receipts.newBuilder()
                .setNamed(knows(relay, source))
                .addReceipts(Receipt.newBuilder().setTally(tally).setSource(1).setBytes(bytes))
                .build();
    }

    public Receipts handed(int tally, String relay, long bytes) {
        return Receipts.newBuilder()
                .setNamed(knows(relay))
                .addReceipts(Receipt.newBuilder().setTally(tally).setBytes(bytes))
                .build();
    }
}
