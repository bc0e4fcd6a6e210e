server.port: 8083
kith:
  gateway:
    address: ${server.address}
    port: 7083
    tls-port: ${kith.gateway.port}
  tracker.target: 127.0.0.1:9080
  ledger.target: 127.0.0.1:9082
management.endpoint.health.group:
  liveness.include: livenessState,socket
  readiness.include: readinessState,socket,registration
