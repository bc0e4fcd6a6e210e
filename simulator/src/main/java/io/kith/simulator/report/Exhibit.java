package io.kith.simulator.report;

import java.util.List;

/** One of the paper's figures, redrawn, with the claims that rest on it. */
record Exhibit(String title, String note, Html charts, List<Claim> claims) {
    Html html() {
        return Page.section(
                "Figure " + claims.get(0).figure() + ". " + title, note, Html.of("%s%s", charts, Claim.table(claims)));
    }
}
