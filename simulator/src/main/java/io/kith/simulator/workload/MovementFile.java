package io.kith.simulator.workload;

import io.kith.protocol.Ids;
import io.kith.protocol.Limits;
import io.kith.protocol.time.Nanos;
import io.kith.simulator.workload.Table.Row;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Reads recorded movement. Neither the order of its rows nor that of its columns changes the result. */
final class MovementFile {
    private static final List<String> REQUIRED = List.of("time", "player", "x", "y");
    private static final long LONGEST_GAP_NANOS = Nanos.seconds(2);
    private static final double FARTHEST = 1e9;

    private record Sample(long line, double seconds, double x, double y, double z) {
        boolean isAt(Sample other) {
            return x == other.x && y == other.y && z == other.z;
        }
    }

    private final Table table;
    private final Row header;
    private final int time;
    private final int player;
    private final int x;
    private final int y;
    private final int z;

    /** Shorter names come first, which puts numbers in their natural order. */
    private final Map<String, List<Sample>> samples =
            new TreeMap<>(Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder()));

    private MovementFile(Path file) {
        table = Table.open(file, MovementFile::requiredColumnsIn);
        header = findHeader();
        time = column("time");
        player = column("player");
        x = column("x");
        y = column("y");
        z = column("z");
    }

    static Movement read(Path file) {
        return new MovementFile(file).movement();
    }

    private Movement movement() {
        Notation notation = table.read(rows -> Notation.of(body(rows)
                .flatMap(row -> Stream.of(time, x, y, z).filter(at -> at >= 0).map(row::cell))));
        double start = table.read(rows -> body(rows)
                        .mapToDouble(row -> add(row, notation).seconds())
                        .min())
                .orElseThrow(() -> table.fault(header, "there are no rows below this header"));
        refuseSlips();
        List<Track> tracks = new ArrayList<>();
        samples.forEach((name, own) -> tracks.add(track(name, own, start)));
        if (tracks.stream().noneMatch(Track::isEverInWorld)) {
            throw InputException.in(
                    table.file(),
                    "no player has two rows within 2 s, so nobody is ever in the world; time must be in seconds");
        }
        return new Movement(List.copyOf(samples.keySet()), tracks);
    }

    private Stream<Row> body(Stream<Row> rows) {
        // Files that were joined end to end repeat their header.
        return rows.filter(row -> row.line() > header.line()
                && !row.cells().equals(header.cells())
                && !(row.isComment() && (player != 0 || !Notation.isNumber(row.cell(time)))));
    }

    private Sample add(Row row, Notation notation) {
        if (row.cells().size() > header.cells().size()) {
            throw table.fault(
                    row,
                    "there are " + row.cells().size() + " values under "
                            + header.cells().size() + " columns; put quotes around a value that holds the separator");
        }
        Sample sample = new Sample(
                row.line(),
                notation.read(table, row, time, "the time"),
                coordinate(row, x, notation),
                coordinate(row, y, notation),
                z < 0 ? 0 : coordinate(row, z, notation));
        // An accent may be stored with its letter or after it, and is the same name either way.
        String id = Normalizer.normalize(row.cell(player), Normalizer.Form.NFC);
        samples.computeIfAbsent(id, name -> admit(name, row)).add(sample);
        return sample;
    }

    private double coordinate(Row row, int column, Notation notation) {
        double value = notation.read(table, row, column, header.cell(column));
        if (Math.abs(value) > FARTHEST) {
            throw table.fault(row, header.cell(column) + " is past the limit of 1e9 from the origin");
        }
        return value;
    }

    private List<Sample> admit(String name, Row row) {
        Ids.fault(name).ifPresent(fault -> {
            throw table.fault(row, "the player " + fault);
        });
        if (name.indexOf('\uFFFD') >= 0) {
            throw table.fault(row, "the player's name is not UTF-8; save the file as UTF-8");
        }
        if (samples.size() == Limits.WORLD_PLAYERS) {
            throw table.fault(row, "a world holds at most " + Limits.WORLD_PLAYERS + " players");
        }
        return new ArrayList<>();
    }

    /** Two players may have names that are nearly alike, but one row makes no player: it is a slip of the hand. */
    private void refuseSlips() {
        Map<String, String> regulars = new HashMap<>();
        samples.forEach((name, own) -> {
            if (own.size() > 1) {
                regulars.put(roughly(name), name);
            }
        });
        samples.forEach((name, own) -> {
            String meant = own.size() == 1 ? regulars.get(roughly(name)) : null;
            if (meant != null) {
                throw InputException.at(
                        table.file(),
                        own.get(0).line(),
                        "no other row has the player '" + name + "'; if it means '" + meant + "', spell it so");
            }
        });
    }

    private static String roughly(String name) {
        return Normalizer.normalize(name, Normalizer.Form.NFKC)
                .toLowerCase(Locale.ROOT)
                .replaceFirst("[.,;:]$", "");
    }

    private Track track(String name, List<Sample> own, double start) {
        own.sort(Comparator.comparingDouble(Sample::seconds));
        Track.Builder track = new Track.Builder();
        Sample previous = own.get(0);
        long previousTime = -1;
        for (Sample sample : own) {
            if (sample.seconds() - start > Workload.LONGEST_SECONDS) {
                throw InputException.at(
                        table.file(), sample.line(), "this is over 24 hours after the start; time must be in seconds");
            }
            // Whole microseconds, since a double holds a Unix time no finer.
            long at = Math.round((sample.seconds() - start) * 1e6) * 1_000;
            if (at > previousTime) {
                track.add(at, sample.x(), sample.y(), sample.z());
            } else if (!sample.isAt(previous)) {
                throw InputException.at(
                        table.file(),
                        sample.line(),
                        "player " + name + " is somewhere else at the same time on line " + previous.line());
            }
            previous = sample;
            previousTime = at;
        }
        return track.build(LONGEST_GAP_NANOS);
    }

    private Row findHeader() {
        Row best = table.read(rows ->
                        rows.limit(Table.OPENING_ROWS).max(Comparator.comparingInt(MovementFile::requiredColumnsIn)))
                .orElseThrow(() -> InputException.in(table.file(), "the file is empty"));
        List<String> missing =
                REQUIRED.stream().filter(name -> !names(best).contains(name)).toList();
        if (!missing.isEmpty()) {
            throw table.fault(
                    best,
                    "the header lacks " + String.join(", ", missing)
                            + "; movement is UTF-8 text with the columns time, player, x, y and an optional z");
        }
        return best;
    }

    private int column(String name) {
        List<String> names = names(header);
        if (names.indexOf(name) != names.lastIndexOf(name)) {
            throw table.fault(header, "two columns are named " + name);
        }
        return names.indexOf(name);
    }

    private static int requiredColumnsIn(Row row) {
        return (int) REQUIRED.stream().filter(names(row)::contains).count();
    }

    private static List<String> names(Row row) {
        return row.cells().stream()
                .map(cell -> cell.toLowerCase(Locale.ROOT).replaceFirst("^#\\s*", ""))
                .toList();
    }
}
