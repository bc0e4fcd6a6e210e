# promtool test rules helm/alerts-test.yaml
rule_files: [kith/files/alerts.yaml]
tests:
  - name: Every alert fires on its fault
    interval: 1m
    input_series:
      - {series: 'kith_tracker_players{world="w"}', values: 100x40}
      - {series: 'kith_tracker_unlocated_players{world="w"}', values: 40x40}
      - {series: kith_tracker_gateways, values: 0x40}
      # One service fails its scrapes, and another's pods are gone altogether.
      - {series: 'up{job="kith", service="ledger"}', values: 0x40}
      - {series: 'up{job="kith", service="social-graph"}', values: 1x5 stale}
      - {series: 'resilience4j_circuitbreaker_state{job="kith", service="gateway", state="closed"}', values: 0x40}
      - {series: 'hikaricp_connections_timeout_total{job="kith", service="tracker"}', values: 0+9x40}
      - {series: 'kith_ledger_lag_seconds_bucket{le="120.0"}', values: 0+1x40}
      - {series: 'kith_ledger_lag_seconds_bucket{le="300.0"}', values: 0+100x40}
      - {series: 'kith_ledger_lag_seconds_bucket{le="+Inf"}', values: 0+100x40}
      - {series: 'kith_tracker_stream_bytes_total{path="gateway"}', values: 0+60000000x40}
      - {series: 'kith_tracker_stream_bytes_total{path="direct"}', values: 0+60000000x40}
      - {series: 'kith_datagrams_dropped_total{reason="backlog"}', values: 0+6000x40}
      - {series: 'kith_datagrams_dropped_total{reason="over_budget"}', values: 0+60x40}
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 40m
        exp_samples:
          - {labels: '{alertname="KithPlayersCannotReachGateway"}', value: 1}
          - {labels: '{alertname="KithTrackerHasNoGateway"}', value: 1}
          - {labels: '{alertname="KithServiceDown"}', value: 2}
          - {labels: '{alertname="KithDatabaseUnavailable"}', value: 1}
          - {labels: '{alertname="KithCircuitBreakerOpen"}', value: 1}
          - {labels: '{alertname="KithLedgerLagging"}', value: 1}
          - {labels: '{alertname="KithGatewayShareHigh"}', value: 1}
          - {labels: '{alertname="KithGatewayOverloaded"}', value: 1}
          - {labels: '{alertname="KithWorldOverBudget"}', value: 1}

  - name: An ordinary day raises nothing
    interval: 1m
    input_series:
      - {series: 'kith_tracker_players{world="w"}', values: 100x40}
      - {series: 'kith_tracker_unlocated_players{world="w"}', values: 4x40}
      - {series: kith_tracker_gateways, values: 2x40}
      - {series: 'up{job="kith", service="ledger", instance="a"}', values: 0x40}
      - {series: 'up{job="kith", service="ledger", instance="b"}', values: 1x40}
      - {series: 'resilience4j_circuitbreaker_state{job="kith", service="gateway", state="closed"}', values: 1x40}
      - {series: 'hikaricp_connections_timeout_total{job="kith", service="tracker"}', values: 7x40}
      - {series: 'kith_ledger_lag_seconds_bucket{le="120.0"}', values: 0+99x40}
      - {series: 'kith_ledger_lag_seconds_bucket{le="300.0"}', values: 0+100x40}
      - {series: 'kith_ledger_lag_seconds_bucket{le="+Inf"}', values: 0+100x40}
      - {series: 'kith_tracker_stream_bytes_total{path="gateway"}', values: 0+1000000x40}
      - {series: 'kith_tracker_stream_bytes_total{path="direct"}', values: 0+60000000x40}
      - {series: 'kith_datagrams_dropped_total{reason="backlog"}', values: 0+1x40}
      - {series: 'kith_datagrams_dropped_total{reason="over_budget"}', values: 50x40}
    promql_expr_test:
      - {expr: ALERTS, eval_time: 40m, exp_samples: []}
