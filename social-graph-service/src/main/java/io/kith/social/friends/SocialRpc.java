package io.kith.social.friends;

import io.kith.protocol.rpc.SocialGraphGrpc;
import org.springframework.grpc.server.service.GrpcService;

@GrpcService
class SocialRpc extends SocialGraphGrpc.SocialGraphImplBase {}
