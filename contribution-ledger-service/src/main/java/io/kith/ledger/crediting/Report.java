package io.kith.ledger.crediting;

import io.kith.protocol.Ids;
import io.kith.protocol.Limits;
import io.kith.protocol.rpc.Acquaintance;
import io.kith.protocol.rpc.GatewayTotal;
import io.kith.protocol.rpc.GatewayUsage;
import io.kith.protocol.rpc.Receipt;
import io.kith.protocol.rpc.Receipts;
import io.kith.protocol.rpc.TokenClaims;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;

/** The running totals of one call, from an agent or a gateway, checked for all that needs no history. */
public final class Report {
    public static final int MOST_RECEIPTS = 512;
    public static final int MOST_GATEWAY_TOTALS = 4096;

    /** Far above any real total, and low enough that a call's totals cannot overflow when they are added up. */
    private static final long MOST_GATEWAY_BYTES = 1L << 48;

    private final UUID reporter;
    private final List<Claim> claims = new ArrayList<>();
    private int selfDealing;

    private Report(UUID reporter) {
        this.reporter = reporter;
    }

    /** An agent's receipts. The caller has checked the token, and the vouchers for the players named. */
    public static Report of(TokenClaims caller, Receipts receipts) {
        require(receipts.getReceiptsCount() <= MOST_RECEIPTS, "A call holds at most " + MOST_RECEIPTS + " receipts");
        Report report = new Report(Fingerprint.of(
                "join",
                caller.getWorld(),
                Integer.toUnsignedString(caller.getMember()),
                Long.toString(caller.getJoinedAtMillis())));
        for (Receipt receipt : receipts.getReceiptsList()) {
            report.add(caller, receipts.getNamed().getPlayersList(), receipt);
        }
        return report;
    }

    /** A gateway's usage. Gateways are trusted, so no ceiling applies. */
    public static Report of(GatewayUsage usage) {
        require(!usage.getRun().isEmpty(), "The usage names no run");
        require(
                usage.getTotalsCount() <= MOST_GATEWAY_TOTALS,
                "A call holds at most " + MOST_GATEWAY_TOTALS + " totals");
        Report report = new Report(
                Fingerprint.of("run", HexFormat.of().formatHex(usage.getRun().toByteArray())));
        usage.getTotalsList().forEach(report::add);
        return report;
    }

    /** Reports with the same reporter must be counted one after the other. Others share no tally. */
    public UUID reporter() {
        return reporter;
    }

    public int size() {
        return claims.size() + selfDealing;
    }

    /** Every tally that counting this report can read or write. */
    public Set<Tally.Key> keys() {
        Set<Tally.Key> keys = new LinkedHashSet<>();
        for (Claim claim : claims) {
            keys.add(claim.key());
            if (claim instanceof Claim.Relayed relayed) {
                keys.add(relayed.ceiling().sum());
            }
        }
        return keys;
    }

    List<Claim> claims() {
        return claims;
    }

    int selfDealing() {
        return selfDealing;
    }

    private void add(TokenClaims caller, List<Acquaintance> named, Receipt receipt) {
        int channel = receipt.getChannel();
        require(channel >= 0 && channel < Limits.CHANNELS, "A channel's number must be below " + Limits.CHANNELS);
        require(receipt.getBytes() >= 0, "A receipt's total must be below 2^63 bytes");
        String self = caller.getPlayer();
        String relay = player(named, receipt.getRelay());
        String source = receipt.hasSource() ? player(named, receipt.getSource()) : self;
        if (relay.equals(self) || relay.equals(source) || (receipt.hasSource() && source.equals(self))) {
            selfDealing++;
            return;
        }
        // A channel that the world has since dropped has no rate, and so earns nothing more.
        long topRate = channel < caller.getMaxBytesPerSecondCount()
                ? Integer.toUnsignedLong(caller.getMaxBytesPerSecond(channel))
                : 0;
        long stream = Fingerprint.brief(source, Integer.toString(channel));
        claims.add(new Claim.Relayed(
                new Tally.Key(reporter, Integer.toUnsignedLong(receipt.getTally())),
                Fingerprint.brief(source, Integer.toString(channel), relay),
                receipt.getBytes(),
                new Pair(relay, source),
                receipt.hasSource() ? Claim.Side.RECEIVED : Claim.Side.HANDED,
                new Claim.Ceiling(
                        new Tally.Key(reporter, stream | Long.MIN_VALUE),
                        receipt.hasSource() ? topRate : topRate * Limits.RECEIVERS,
                        caller.getJoinedAtMillis())));
    }

    private void add(GatewayTotal total) {
        Ids.fault(total.getPlayer()).ifPresent(fault -> require(false, "A player's id " + fault));
        require(
                total.getBytes() >= 0 && total.getBytes() <= MOST_GATEWAY_BYTES,
                "A gateway's total is at most 2^48 bytes");
        claims.add(new Claim.Gateway(
                new Tally.Key(reporter, total.getTally()),
                Fingerprint.brief(total.getPlayer()),
                total.getBytes(),
                total.getPlayer()));
    }

    private static String player(List<Acquaintance> named, int index) {
        require(index >= 0 && index < named.size(), "A receipt points past the end of the players named");
        return named.get(index).getPlayer();
    }

    private static void require(boolean condition, String otherwise) {
        if (!condition) {
            throw new MalformedReportException(otherwise);
        }
    }
}
