# Everything on. No name under .test is ever looked up outside the drill.
database:
  trial: {enabled: true}
defaults:
  env:
    # Six JVMs share one machine, and live for a minute.
    KITH_JAVA_OPTS: -Xmx384m -XX:+UseSerialGC -XX:TieredStopAtLevel=1
tracker:
  replicas: 1
  public: {address: "play.kith.test:9080"}
socialGraph:
  replicas: 1
  public: {address: "social.kith.test:9081"}
ledger:
  replicas: 1
  public: {address: "ledger.kith.test:9082"}
  autoscaling: {enabled: true}
gateway:
  exposure: LoadBalancer
  loadBalancers:
    - address: gateway-0.kith.test
monitoring:
  serviceMonitor: {enabled: true}
  prometheusRule: {enabled: true}
  dashboard: {enabled: true}
