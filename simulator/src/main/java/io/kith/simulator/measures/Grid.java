package io.kith.simulator.measures;

import io.kith.simulator.workload.Position;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;

/** Finds who is within the radius of whom at one moment, at a cost that grows with the pairs found. */
final class Grid {
    private static final int NONE = -1;

    private final double radius;
    private final Position[] positions;

    /** A cell's players form a chain, from the one put last. Cells are columns: height is left to the distance test. */
    private final Long2IntOpenHashMap lastInCell = new Long2IntOpenHashMap();

    private final int[] previousInCell;

    Grid(int players, double radius) {
        this.radius = radius;
        positions = new Position[players];
        previousInCell = new int[players];
        lastInCell.defaultReturnValue(NONE);
    }

    void clear() {
        lastInCell.clear();
    }

    /** Adds a player, and fills {@code found} with those added before it that are in range. Keeps {@code position}. */
    void add(int player, Position position, IntArrayList found) {
        long column = (long) Math.floor(position.x() / radius);
        long row = (long) Math.floor(position.y() / radius);
        found.clear();
        for (long across = column - 1; across <= column + 1; across++) {
            for (long down = row - 1; down <= row + 1; down++) {
                for (int other = lastInCell.get(cell(across, down)); other != NONE; other = previousInCell[other]) {
                    if (position.isWithin(radius, positions[other])) {
                        found.add(other);
                    }
                }
            }
        }
        positions[player] = position;
        previousInCell[player] = lastInCell.put(cell(column, row), player);
    }

    private static long cell(long column, long row) {
        return (column << Integer.SIZE) + row;
    }
}
