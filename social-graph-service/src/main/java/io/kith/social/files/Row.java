package io.kith.social.files;

import io.kith.protocol.Ids;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * A line, split.
 *
 * @param fields without the empty ones at either end; none if a quote is out of place
 */
record Row(long line, Separator separator, List<String> fields) {
    boolean isPair() {
        return fields.size() == 2;
    }

    void requireFriendship() throws FriendsFile.MalformedException {
        if (!isPair()) {
            throw new FriendsFile.MalformedException(line, shapeFault());
        }
        for (String id : fields) {
            Optional<String> fault = Ids.fault(id);
            if (fault.isPresent()) {
                throw new FriendsFile.MalformedException(line, "has an id that " + fault.get());
            }
        }
        if (fields.get(0).equals(fields.get(1))) {
            throw new FriendsFile.MalformedException(line, "makes '" + fields.get(0) + "' its own friend");
        }
    }

    String shapeFault() {
        return fields.isEmpty()
                ? "has a quote that is not closed, or text after a closing quote"
                : "has " + fields.size() + (fields.size() == 1 ? " field" : " fields")
                        + ", and a friendship is two ids with a "
                        + separator.name().toLowerCase(Locale.ROOT) + " between them";
    }
}
