/** The loads of the two services that keep records: receipts for the ledger, and friendships for the social graph. */
@NullMarked
package records;

import org.jspecify.annotations.NullMarked;
