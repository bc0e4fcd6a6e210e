# What every service starts from. Its own <name>.yaml, the environment and the command line all win over this.
server:
  address: 127.0.0.1
  shutdown: graceful
  tomcat:
    connection-timeout: 20s
    # The usual hundred would make every hundredth call wait for a TLS handshake.
    max-keep-alive-requests: 10000
    # Many clients read no answer until they have sent the whole body, and would miss why it was refused.
    max-swallow-size: 64MB
    threads.min-spare: 2
spring:
  main:
    banner-mode: "off"
    web-application-type: servlet
  lifecycle.timeout-per-shutdown-phase: 20s
  # Long enough for both files of a renewed certificate to be written.
  ssl.bundle.watch.file.quiet-period: 2s
  mvc:
    formcontent.filter.enabled: false
    servlet.load-on-startup: 1
  servlet.multipart.enabled: false
  web.resources.static-locations: classpath:/static/${spring.application.name}/
  # Errors that no controller answers are written by ProblemValve, in place of an error page.
  autoconfigure.exclude: >-
    org.springframework.boot.webmvc.autoconfigure.error.ErrorMvcAutoConfiguration,
    org.springframework.boot.data.autoconfigure.web.DataWebAutoConfiguration,
    org.springframework.boot.data.autoconfigure.metrics.DataRepositoryMetricsAutoConfiguration,
    org.springdoc.core.configuration.SpringDocPageableConfiguration,
    org.springdoc.core.configuration.SpringDocSortConfiguration,
    ${kith.left-out:}
  jackson:
    deserialization:
      accept-float-as-int: false
      fail-on-unknown-properties: true
    datatype.enum.fail-on-numbers-for-enums: true
    mapper.allow-coercion-of-scalars: false
    read.strict-duplicate-detection: true
  grpc.server:
    address: ${server.address}
    shutdown.grace-period: 5s
    reflection.enabled: false
    health.enabled: false
    # Its labels hold the authority, which a caller chooses. CallMetrics counts calls instead.
    observation.enabled: false
    keepalive:
      time: 30s
      timeout: 10s
      permit:
        time: 5s
        without-calls: true
management:
  endpoints.web:
    exposure.include: health,prometheus
    discovery.enabled: false
  endpoint.health.probes.enabled: true
  health.diskspace.enabled: false
  metrics:
    use-global-registry: false
    tags.service: ${spring.application.name}
springdoc:
  api-docs.enabled: true
  default-produces-media-type: application/json
logging:
  register-shutdown-hook: false
  include-application-name: false
  level:
    root: warn
    io.kith: info
    # It logs a stack trace for each player who hangs up while a message is on its way.
    io.grpc.netty.NettyServerHandler: error
    org.springdoc.core.events: error
    org.springframework.web.servlet.PageNotFound: error
