global:
  scrape_interval: 15s
  evaluation_interval: 15s
rule_files: [alerts.yaml]
scrape_configs:
  - job_name: kith
    scheme: https
    metrics_path: /actuator/prometheus
    tls_config: {ca_file: tls.crt}
    # The services label their own series with `service`. The targets' label puts it on `up` too.
    honor_labels: true
    static_configs:
      - {targets: ["tracker:8080"], labels: {service: tracker}}
      - {targets: ["social-graph:8081"], labels: {service: social-graph}}
      - {targets: ["ledger:8082"], labels: {service: ledger}}
      - {targets: ["gateway:8083"], labels: {service: gateway}}
