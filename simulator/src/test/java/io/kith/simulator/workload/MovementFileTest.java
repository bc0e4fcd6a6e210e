package io.kith.simulator.workload;

import static io.kith.protocol.time.Nanos.millis;
import static io.kith.protocol.time.Nanos.seconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MovementFileTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "time,player,x,y\n0.5,ann,1000,-2\n1.5,ann,1001,-4\n",
                "\uFEFFTime;Player;X;Y\r\n0,5;ann;1.000;-2\r\n1,5;ann;1.001;-4\r\n",
                "Match 7, final\n\ny\tx\tteam\tplayer\ttime\n-4\t1001\tred\tann\t1.5\n\n-2\t1000\tred\tann\t0.5\n\t\t\n",
                "sep=,\n\"time\",\"player\",\"x\",\"y\",\n\"0.5\",\"ann\",\"1,000\",\"-2\",\n1.5, ann ,1.001e3,\u22124,",
                "# time  player     x   y\n   0.5  ann     1000  -2\n# half time\n   1.5  ann     1001  -4\n",
                "time|player|x|y\n1700000000.5|ann|1000|-2\ntime|player|x|y\n1700000001.5|ann|1001|-4\n1700000001.5|ann|1001|-4"
            })
    void everyWayOfSavingGivesTheSameTrack(String text) throws IOException {
        Workload workload = read(text);
        Position position = new Position();

        assertThat(workload.players()).extracting(Player::name).containsExactly("ann");
        assertThat(workload.playSeconds()).isEqualTo(1);
        assertThat(workload.locate(0, Workload.START + millis(500), position)).isTrue();
        assertThat(new double[] {position.x(), position.y()}).containsExactly(1000.5, -3);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
                    time,player,x/0,a,1                 | line 1: the header lacks y
                    time,player,x,y,X/0,a,1,1,1         | line 1: two columns are named x
                    time,player,x,y                     | line 1: there are no rows
                    time,player,x,y/0,a,1,1/1,a,NaN,1   | line 3: x is 'NaN', which is not a number
                    time,player,x,y/0,a,1,1/#REF!,a,1,1 | line 3: the time is '#REF!', which is not a number
                    time,player,x,y/0,a,1               | line 2: y is empty
                    time,player,x,y/0,,1,1              | line 2: the player is empty
                    time,player,x,y/0,5,a,1,1           | line 2: there are 5 values under 4 columns
                    time;player;x;y/0;a;1,234;1         | line 2: x is '1,234', whose comma may mark decimals or thousands
                    time;player;x;y/0,5;a;1;1/1.5;a;1;1 | line 3: the time is '1.5', but earlier values have a decimal comma
                    time,player,x,y/0,a,1,1/0,a,2,1     | line 3: player a is somewhere else at the same time on line 2
                    time,player,x,y/0,a,1,1/500,a,2,1   | time must be in seconds
                    """)
    void aFaultIsNamedWithItsFileAndLine(String lines, String message) {
        assertThatThrownBy(() -> read(lines.replace('/', '\n')))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("match.csv")
                .hasMessageContaining(message);
    }

    @Test
    void inALongGapThePlayerIsConnectedButOutOfTheWorld() throws IOException {
        Workload workload = read("time,player,x,y\n0,a,0,0\n20,a,0,0\n5,b,0,0\n7,b,0,0\n9.5,b,0,0\n10,b,0,0\n");
        Player b = workload.players().get(1);

        assertThat(b.connectAt()).isEqualTo(Workload.START + seconds(3));
        assertThat(b.leaveAt()).isEqualTo(Workload.START + seconds(12));
        assertThat(workload.locate(1, Workload.START + seconds(6), new Position()))
                .isTrue();
        assertThat(workload.locate(1, Workload.START + seconds(8), new Position()))
                .isFalse();
    }

    @ParameterizedTest
    @ValueSource(strings = {"ANN", "ann.", "\uFF41nn"})
    void aNameRespelledInOneRowIsRefused(String slip) {
        assertThatThrownBy(() -> read("time,player,x,y\n0,ann,0,0\n1," + slip + ",1,0\n2,ann,2,0\n"))
                .hasMessageContaining("line 3: no other row has the player '" + slip + "'; if it means 'ann'");
    }

    @Test
    void twoPlayersMayDifferOnlyInCase() throws IOException {
        assertThat(read("time,player,x,y\n0,ann,0,0\n1,ann,1,0\n0,Ann,5,5\n1,Ann,6,5\n")
                        .players())
                .hasSize(2);
    }

    @Test
    void anAccentStoredEitherWayNamesOnePlayer() throws IOException {
        assertThat(read("time,player,x,y\n0,Zo\u00EB,0,0\n1,Zoe\u0308,0,0\n").players())
                .hasSize(1);
    }

    private Workload read(String text) throws IOException {
        return Workload.builder()
                .movement(Files.writeString(folder.resolve("match.csv"), text))
                .build();
    }
}
