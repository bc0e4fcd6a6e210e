package io.kith.social.closeness;

import io.grpc.stub.StreamObserver;
import io.kith.protocol.rpc.CloseFriend;
import io.kith.protocol.rpc.CloseFriends;
import io.kith.protocol.rpc.PlayerQuery;
import io.kith.protocol.rpc.SocialGraphForConsoleGrpc;
import io.kith.service.grpc.Arguments;
import org.springframework.grpc.server.service.GrpcService;

@GrpcService
class ConsoleRpc extends SocialGraphForConsoleGrpc.SocialGraphForConsoleImplBase {
    private static final int FRIENDS = 10;

    private final Overlaps overlaps;

    ConsoleRpc(Overlaps overlaps) {
        this.overlaps = overlaps;
    }

    @Override
    public void getClosestFriends(PlayerQuery query, StreamObserver<CloseFriends> answer) {
        String player = Arguments.requireId("player", query.getPlayer());
        CloseFriends.Builder friends = CloseFriends.newBuilder();
        for (Overlaps.Friend friend : overlaps.closestFriends(player, FRIENDS)) {
            friends.addFriends(CloseFriend.newBuilder()
                    .setPlayer(friend.player())
                    .setCloseness(friend.closeness())
                    .setSharedFriends(friend.sharedFriends()));
        }
        answer.onNext(friends.build());
        answer.onCompleted();
    }
}
