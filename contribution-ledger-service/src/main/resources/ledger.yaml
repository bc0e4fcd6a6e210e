server.port: 8082
spring.grpc.server.port: 9082
