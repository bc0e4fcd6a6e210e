package io.kith.tracker.worlds;

import io.kith.protocol.rpc.ChannelNames;
import io.kith.protocol.rpc.Grant;
import java.sql.Array;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The names of the channels on which a player may publish and listen. A null list says nothing. */
public record AllowedChannels(
        @Nullable List<String> publish, @Nullable List<String> listen) {
    public static final AllowedChannels UNSAID = new AllowedChannels(null, null);

    static AllowedChannels read(ResultSet row) throws SQLException {
        return new AllowedChannels(names(row.getArray("publish")), names(row.getArray("listen")));
    }

    public Grant grant() {
        Grant.Builder grant = Grant.newBuilder();
        if (publish != null) {
            grant.setPublish(ChannelNames.newBuilder().addAllNames(publish));
        }
        if (listen != null) {
            grant.setListen(ChannelNames.newBuilder().addAllNames(listen));
        }
        return grant.build();
    }

    private static @Nullable List<String> names(@Nullable Array column) throws SQLException {
        return column == null ? null : List.of((String[]) column.getArray());
    }
}
