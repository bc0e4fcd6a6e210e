package io.kith.social.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FriendsFileTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "ann,bob\nbob,cy\n",
                "ann;bob\r\nbob;cy",
                "ann\tbob\rbob\tcy\r",
                "ann   bob\n  bob\tcy ",
                "ann, bob\nbob , cy",
                "\uFEFFplayer,friend\nann,bob\nbob,cy",
                "Source;Target;\nann;bob;\n;;\nbob;cy;",
                "# a comment\n\nann bob\n # another\nbob cy",
                "\"ann\",\"bob\"\n\"bob\",\"cy\"",
                "Friends of the guild\n\nplayer_a,player_b\nann,bob\nbob,cy",
                "sep=;\nann;bob\nbob;cy",
                "User ID;Friend ID\nann;bob\nbob;cy",
                "node_1,node_2\nann,bob\nnode_1,node_2\nbob,cy",
                "user1 user2\nann bob\nbob cy"
            })
    void readsTheSameFriendshipsHoweverTheyAreSaved(String file) throws IOException {
        assertThat(read(file)).containsExactly("ann+bob", "bob+cy");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "Spieler Freund\n", "My friends\nfrom to\n", "Exported on 2 January 2027\n"})
    void wordsAboveNumbersAreAHeading(String heading) throws IOException {
        assertThat(read(heading + "1 2\n2 3\n3 04\n")).containsExactly("1+2", "2+3", "3+04");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "a,b",
                "a,b\nc,d",
                "user1,user2\nuser3,user4",
                "player_a,player_b\nplayer_c,ann",
                "Ann Lee,Bob\nCy,Di"
            })
    void aFirstLineLikeTheOthersIsAFriendship(String file) throws IOException {
        assertThat(read(file)).containsExactly(file.replace(',', '+').split("\n"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            ann,bob/cy/di,ed          | Line 2 has 1 field
            ann,bob/# x//cy,di,ed     | Line 4 has 3 fields
            ann/bob,cy                | Line 1 has 1 field
            1,2,3/4,5/6,7/8,9         | Line 1 has 3 fields
            ann,bob/cy,di/ed flo      | Line 3 has 1 field
            ann,bob/cy,               | Line 2 has 1 field
            ann,bob/"cy,di            | Line 2 has a quote that is not closed
            1,2/7.65612E+16,3         | Line 2 has 7.65612E+16, which looks like an id that a spreadsheet rewrote
            1,2/3,12.0                | Line 2 has 12.0, which looks like
            1,2/#REF!,3               | Line 2 holds a spreadsheet's error
            ann,bob/cy,cy             | Line 2 makes 'cy' its own friend
            ann,bob;cy/di,ed;flo      | Line 1 leaves it open whether commas or semicolons
            a,b/ann,bob               | Line 1 could be a heading or a friendship
            player1,player2           | Line 1 could be a heading or a friendship
            Friends 2027/1 2/2 3/3 4  | Line 1 could be a heading or a friendship
            ann,bob/player,friend     | Line 2 looks like a header
            """)
    void namesTheLineThatItCannotRead(String file, String message) {
        assertThatThrownBy(() -> read(file.replace('/', '\n')))
                .isInstanceOf(FriendsFile.MalformedException.class)
                .hasMessageStartingWith(message);
    }

    @Test
    void aHeaderSettlesWhatTheNextLineIs() throws IOException {
        assertThat(read("player,friend\nann,7\n1,2\n2,3\n3,4")).containsExactly("ann+7", "1+2", "2+3", "3+4");
        assertThat(read("player,friend\nann,bob\n1,2\n2,3\n3,4")).startsWith("ann+bob");
    }

    @Test
    void quotesSettleThatAnOddNumberIsAnId() throws IOException {
        assertThat(read("\"12.0\",7")).containsExactly("12.0+7");
    }

    @Test
    void refusesWhatIsPastALimitOrNotUtf8() {
        assertThatThrownBy(() -> read("ann,bob\n".repeat(500) + "cy," + "x".repeat(129)))
                .hasMessage("Line 501 has an id that is longer than 128 characters");
        assertThatThrownBy(() -> read("ann,bob\n" + "x".repeat(100_000)))
                .hasMessageStartingWith("Line 2 is longer than");
        byte[] latin = "ann,bob\nzoë,cy".getBytes(StandardCharsets.ISO_8859_1);
        assertThatThrownBy(() -> FriendsFile.read(new ByteArrayInputStream(latin), (a, b) -> {}))
                .hasMessageStartingWith("Line 2 is not UTF-8");
    }

    @Property(tries = 300, seed = "1")
    void quotedIdsComeBackAsTheyWere(
            @ForAll("ids") String one, @ForAll("ids") String other, @ForAll("separators") String separator)
            throws IOException {
        String file = "player" + separator + "friend\n" + quoted(one) + separator + quoted(other + "!");
        assertThat(read(file)).containsExactly(one + "+" + other + "!");
    }

    @Provide
    Arbitrary<String> ids() {
        return Arbitraries.strings().withChars("a1 ,;\"#\\é語").ofMinLength(1).ofMaxLength(8);
    }

    @Provide
    Arbitrary<String> separators() {
        return Arbitraries.of(",", ";", "\t", " ");
    }

    private static String quoted(String id) {
        return '"' + id.replace("\"", "\"\"") + '"';
    }

    private static List<String> read(String file) throws IOException {
        List<String> friendships = new ArrayList<>();
        FriendsFile.read(new ByteArrayInputStream(file.getBytes(UTF_8)), (a, b) -> friendships.add(a + "+" + b));
        return friendships;
    }
}
