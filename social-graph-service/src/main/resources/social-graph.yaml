server.port: 8081
spring.grpc.server.port: 9081
