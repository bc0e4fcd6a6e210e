# docs/deploying.md explains these. Only the database must be given; nothing is open to players until you say so.

image:
  # Built from docker/Dockerfile.
  repository: kith
  # By default the chart's appVersion.
  tag: ""
  pullPolicy: IfNotPresent
  pullSecrets: []

keys:
  # A Secret with `api-keys`, `signing-keys` and `read-only-keys` (which may be empty), each a list with commas.
  # With none, the chart generates one and keeps it.
  existingSecret: ""

tls:
  # A Secret with `tls.crt` and `tls.key`, for all services. With none, the chart generates one and keeps it.
  existingSecret: ""
  # How agents recognise the services: by the `pin` in their ticket, or by a public `authority`.
  playersTrust: pin
  # Further public keys to trust while the certificate's key is being changed: SHA-256, in Base64.
  otherPins: []

database:
  # For example jdbc:postgresql://db.example.com:5432/kith?sslmode=verify-full&sslrootcert=/etc/kith/database/ca.crt
  url: ""
  # A Secret with `username` and `password`. A `ca.crt` in it appears in /etc/kith/database.
  existingSecret: ""
  # One PostgreSQL in the cluster, with no standby, no backup and no TLS.
  trial:
    enabled: false
    image: postgres:17-alpine
    storage: 10Gi
    storageClass: ""
    resources:
      requests: {cpu: 250m, memory: 512Mi}
      limits: {memory: 1Gi}

# What all four services get. Each can override any of it under its own name.
defaults:
  replicas: 2
  resources:
    requests: {cpu: 500m, memory: 1Gi}
    limits: {memory: 1Gi}
  # Settings of docs/configuration.md, as NAME: value.
  env: {}
  podAnnotations: {}
  nodeSelector: {}
  tolerations: []
  priorityClassName: ""

tracker:
  public:
    # host:port, at which players reach this service's gRPC port. Giving it creates the Service below.
    address: ""
    type: LoadBalancer
    annotations: {}

socialGraph:
  public: {address: "", type: LoadBalancer, annotations: {}}
  # Between `replicas` and `maxReplicas`.
  autoscaling: {enabled: false, maxReplicas: 6, cpuPercent: 70}

ledger:
  public: {address: "", type: LoadBalancer, annotations: {}}
  autoscaling: {enabled: false, maxReplicas: 6, cpuPercent: 70}

gateway:
  # UDP, and TCP for players whose UDP is blocked.
  port: 7083
  # Cluster: at its pod's address, for players inside the cluster.
  # HostPort: at its node's address, one to a node.
  # LoadBalancer: behind a Service of its own, one gateway for each of `loadBalancers`.
  exposure: Cluster
  # Each has `address`, the IP or name that players send to, and may have `loadBalancerIP` and `annotations`.
  loadBalancers: []
  resources:
    requests: {cpu: "1"}

networkPolicy:
  enabled: true
  # Who may reach the REST ports, as NetworkPolicy peers: your backend and your Prometheus.
  restClients:
    - podSelector: {}
  # Where the external database is, as NetworkPolicy peers. With none, its port is open to any address.
  database:
    port: 5432
    peers: []

monitoring:
  # For the resources below, so that your Prometheus selects them.
  labels: {}
  serviceMonitor:
    enabled: false
    interval: 15s
    # Needed with tls.existingSecret. By default, trusts the generated certificate.
    tlsConfig: {}
  prometheusRule:
    enabled: false
  # A ConfigMap for Grafana's dashboard sidecar.
  dashboard:
    enabled: false
