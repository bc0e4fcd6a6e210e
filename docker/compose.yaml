# One of each service, with PostgreSQL, Prometheus and Grafana. Run `docker/prepare` first.
# Every port is published on loopback. KITH_LISTEN and KITH_PUBLIC_HOST open the players' ports, and only those.
name: kith

x-kith: &kith
  image: kith:0.1.0
  pull_policy: never
  restart: unless-stopped
  read_only: true
  # Netty unpacks its native library here.
  tmpfs: ["/tmp:exec,size=64m"]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  mem_limit: 1g
  stop_grace_period: 60s
  volumes: ["./secrets/tls:/etc/kith/tls:ro"]
  depends_on:
    postgres: {condition: service_healthy}
  healthcheck:
    test: curl -fs --cacert /etc/kith/tls/tls.crt https://localhost:$$SERVER_PORT/actuator/health/readiness
    interval: 5s
    start_period: 120s

x-keys: &keys
  KITH_TLS_CERTIFICATE: /etc/kith/tls/tls.crt
  KITH_TLS_KEY: /etc/kith/tls/tls.key
  KITH_API_KEYS: ${KITH_API_KEYS:?run docker/prepare}
  KITH_READ_ONLY_KEYS: ${KITH_READ_ONLY_KEYS:?run docker/prepare}
  KITH_SIGNING_KEYS: ${KITH_SIGNING_KEYS:?run docker/prepare}

x-database: &database
  SPRING_DATASOURCE_URL: jdbc:postgresql://postgres:5432/kith
  SPRING_DATASOURCE_USERNAME: kith
  SPRING_DATASOURCE_PASSWORD: ${POSTGRES_PASSWORD:?run docker/prepare}

services:
  tracker:
    <<: *kith
    # Builds the image that all four run.
    build: {context: .., dockerfile: docker/Dockerfile}
    command: [tracker]
    environment:
      <<: [*keys, *database]
      SERVER_PORT: 8080
      KITH_REPLICA_TARGET: tracker:9080
      KITH_SOCIALGRAPH_TARGET: social-graph:9081
      KITH_LEDGER_TARGET: ledger:9082
      KITH_PUBLIC_TRACKER_TARGET: ${KITH_PUBLIC_HOST:-127.0.0.1}:9080
      KITH_PUBLIC_SOCIALGRAPH_TARGET: ${KITH_PUBLIC_HOST:-127.0.0.1}:9081
      KITH_PUBLIC_LEDGER_TARGET: ${KITH_PUBLIC_HOST:-127.0.0.1}:9082
    ports: ["127.0.0.1:8080:8080", "${KITH_LISTEN:-127.0.0.1}:9080:9080"]

  social-graph:
    <<: *kith
    command: [social-graph]
    environment:
      <<: [*keys, *database]
      SERVER_PORT: 8081
    ports: ["127.0.0.1:8081:8081", "${KITH_LISTEN:-127.0.0.1}:9081:9081"]

  ledger:
    <<: *kith
    command: [ledger]
    environment:
      <<: [*keys, *database]
      SERVER_PORT: 8082
    ports: ["127.0.0.1:8082:8082", "${KITH_LISTEN:-127.0.0.1}:9082:9082"]

  gateway:
    <<: *kith
    command: [gateway]
    environment:
      <<: *keys
      SERVER_PORT: 8083
      KITH_TRACKER_TARGET: tracker:9080
      KITH_LEDGER_TARGET: ledger:9082
      KITH_GATEWAY_PUBLICADDRESSES: ${KITH_PUBLIC_HOST:-127.0.0.1}
    ports:
      - "127.0.0.1:8083:8083"
      - "${KITH_LISTEN:-127.0.0.1}:7083:7083/udp"
      - "${KITH_LISTEN:-127.0.0.1}:7083:7083/tcp"

  postgres:
    image: postgres:17-alpine
    restart: unless-stopped
    environment:
      POSTGRES_USER: kith
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?run docker/prepare}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      # Over TCP, which stays closed while a new database is being set up.
      test: pg_isready -h 127.0.0.1 -U kith
      interval: 2s
      retries: 30

  prometheus:
    image: prom/prometheus:v3.5.0
    restart: unless-stopped
    volumes:
      - ./prometheus.yaml:/etc/prometheus/prometheus.yml:ro
      - ../helm/kith/files/alerts.yaml:/etc/prometheus/alerts.yaml:ro
      - ./secrets/tls/tls.crt:/etc/prometheus/tls.crt:ro
      - prometheus:/prometheus
    ports: ["127.0.0.1:9090:9090"]

  grafana:
    image: grafana/grafana:12.1.0
    restart: unless-stopped
    environment:
      GF_SECURITY_ADMIN_PASSWORD: ${GRAFANA_PASSWORD:?run docker/prepare}
      # Grafana would otherwise call its makers.
      GF_ANALYTICS_REPORTING_ENABLED: "false"
      GF_ANALYTICS_CHECK_FOR_UPDATES: "false"
      GF_ANALYTICS_CHECK_FOR_PLUGIN_UPDATES: "false"
      GF_NEWS_NEWS_FEED_ENABLED: "false"
      GF_PLUGINS_PREINSTALL_DISABLED: "true"
      GF_PLUGINS_PUBLIC_KEY_RETRIEVAL_DISABLED: "true"
      GF_SECURITY_DISABLE_GRAVATAR: "true"
    volumes:
      - ./grafana/datasource.yaml:/etc/grafana/provisioning/datasources/kith.yaml:ro
      - ./grafana/dashboards.yaml:/etc/grafana/provisioning/dashboards/kith.yaml:ro
      - ../helm/kith/files/dashboard.json:/etc/grafana/dashboards/kith.json:ro
    ports: ["127.0.0.1:3000:3000"]

volumes:
  postgres:
  prometheus:
