# Expects the job `kith`, and the label `service` on `up`, as the chart's ServiceMonitor and Compose give them.
groups:
  - name: kith
    rules:
      - alert: KithPlayersCannotReachGateway
        expr: |
          sum by (namespace) (kith_tracker_unlocated_players) >= 3
          and sum by (namespace) (kith_tracker_unlocated_players) > 0.1 * sum by (namespace) (kith_tracker_players)
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "{{ $value }} players have reached the tracker, but no gateway has heard from them"
          action: Check each gateway's public address, and that firewalls and load balancers let UDP and TCP through to it.

      - alert: KithTrackerHasNoGateway
        expr: kith_tracker_gateways == 0
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: The tracker at {{ $labels.instance }} has no gateway
          action: Read the gateways' logs. They must resolve every tracker, and share its signing keys and pin.

      - alert: KithServiceDown
        expr: |
          max by (namespace, service) (max_over_time(up{job="kith"}[1h]))
          unless max by (namespace, service) (up{job="kith"}) == 1
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: No replica of the {{ $labels.service }} answers
          action: Look at its pods' events and logs. Streams that are already flowing go on meanwhile.

      - alert: KithDatabaseUnavailable
        expr: sum by (namespace, service) (rate(hikaricp_connections_timeout_total{job="kith"}[2m])) > 0
        for: 3m
        labels: {severity: critical}
        annotations:
          summary: The {{ $labels.service }} cannot get connections to PostgreSQL
          action: Check that PostgreSQL is up and has connections to spare. Writes get 503 until then.

      - alert: KithCircuitBreakerOpen
        # A breaker half opens every 2 s, so "open" alone would flicker. The console's stay open until someone looks.
        expr: min by (namespace, service, name) (resilience4j_circuitbreaker_state{job="kith", state="closed", name!~"console-.*"}) == 0
        for: 2m
        labels: {severity: warning}
        annotations:
          summary: The {{ $labels.service }} has stopped calling the {{ $labels.name }}
          action: Check the called service's health and log. The breaker closes by itself once calls succeed.

      - alert: KithLedgerLagging
        expr: histogram_quantile(0.9, sum by (namespace, le) (rate(kith_ledger_lag_seconds_bucket[5m]))) > 120
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: Receipts take more than two minutes to reach the ledger
          action: If commits are slow, give PostgreSQL more; if calls wait while commits are quick, add ledger replicas.

      - alert: KithGatewayShareHigh
        expr: |
          sum by (namespace) (rate(kith_tracker_stream_bytes_total{path="gateway"}[10m]))
            / (sum by (namespace) (rate(kith_tracker_stream_bytes_total[10m])) > 100000) > 0.25
        for: 30m
        labels: {severity: warning}
        annotations:
          summary: Gateways carry {{ $value | humanizePercentage }} of all streams
          action: Find the world on the dashboard, and check its addressSharing, radii and rates. Silence this if it shares no addresses.

      - alert: KithGatewayOverloaded
        expr: rate(kith_datagrams_dropped_total{reason="backlog"}[2m]) > 10
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: The gateway at {{ $labels.instance }} drops updates because it cannot keep up
          action: Add gateways, and lower kith.gateway.capacity so that players go to them.

      - alert: KithWorldOverBudget
        expr: sum by (namespace) (rate(kith_datagrams_dropped_total{reason="over_budget"}[5m])) > 0
        for: 30m
        labels: {severity: info}
        annotations:
          summary: Gateways have been thinning streams for half an hour
          action: Find the world whose gateway traffic is flat on the dashboard, and raise its budget or lower its rates.
