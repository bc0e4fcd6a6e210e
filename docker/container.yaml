# What every service does in a container: listen on all interfaces, and so serve and call over TLS alone.
# `start` sets the variables. The container's own environment wins over this file.
server.address: 0.0.0.0
kith:
  # Replicas are called by IP address, which no certificate names, so services know each other by the key.
  tracker.pins: ${TLS_PINS}
  replica.pins: ${TLS_PINS}
  ledger.pins: ${TLS_PINS}
  social-graph.pins: ${TLS_PINS}
  public:
    tracker: &for-players
      tls: true
      pins: ${TLS_PLAYERS_PINS}
    ledger: *for-players
    social-graph: *for-players
