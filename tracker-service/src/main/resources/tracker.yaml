server.port: 8080
spring.grpc.server.port: 9080
kith:
  # Where this service calls the social graph.
  social-graph.target: 127.0.0.1:9081
  # Where it reads the ledger, for the console alone.
  ledger.target: 127.0.0.1:9082
  open-paths: /console/**
  # Where agents are told to call. In a tracker's own addresses, port 0 stands for the gRPC port that it has bound.
  public:
    tracker.target: 127.0.0.1:0
    tracker.tls: ${spring.grpc.server.ssl.enabled:false}
    ledger.target: 127.0.0.1:9082
    social-graph.target: ${kith.social-graph.target}
    social-graph.tls: ${kith.social-graph.tls:false}
  # Where other replicas reach this one.
  replica.target: 127.0.0.1:0
  replica.tls: ${spring.grpc.server.ssl.enabled:false}
  # The tracker's few statements are plain SQL, so JPA stays off even where another service brings it along.
  left-out: >-
    org.springframework.boot.hibernate.autoconfigure.HibernateJpaAutoConfiguration,
    org.springframework.boot.data.jpa.autoconfigure.DataJpaRepositoriesAutoConfiguration
