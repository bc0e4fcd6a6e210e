package io.kith.social.files;

import io.kith.protocol.Ids;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * A line, split.
 *
 * @param fields without the empty ones at either end; none if a quote is out of place
 */
record Row(Line source, Separator separator, List<String> fields) {
    /** What becomes of a numeric id in a program that took it for a quantity: 12.0, or 7.65612E+16. */
    private static final Pattern REWRITTEN_NUMBER = Pattern.compile("\\d+\\.0|\\d(\\.\\d+)?[Ee]\\+\\d+");

    long line() {
        return source.number();
    }

    boolean isPair() {
        return fields.size() == 2;
    }

    void requireFriendship() throws FriendsFile.MalformedException {
        if (!isPair()) {
            throw new FriendsFile.MalformedException(line(), shapeFault());
        }
        for (String id : fields) {
            Optional<String> fault = Ids.fault(id);
            if (fault.isPresent()) {
                throw new FriendsFile.MalformedException(line(), "has an id that " + fault.get());
            }
            if ((id.endsWith(".0") || id.contains("+"))
                    && REWRITTEN_NUMBER.matcher(id).matches()
                    && !source.text().contains('"' + id + '"')) {
                throw new FriendsFile.MalformedException(
                        line(),
                        "has " + id
                                + ", which looks like an id that a spreadsheet rewrote; save the column as text, or put the id in double quotes if it is right");
            }
        }
        if (fields.get(0).equals(fields.get(1))) {
            throw new FriendsFile.MalformedException(line(), "makes '" + fields.get(0) + "' its own friend");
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
