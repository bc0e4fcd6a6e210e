# Added for a service that has a database.
spring:
  datasource.hikari:
    pool-name: ${spring.application.name}
    schema: ${kith.schema}
    maximum-pool-size: 10
    minimum-idle: 2
    # Milliseconds. They bound how long a caller waits to hear that PostgreSQL is down.
    connection-timeout: 2000
    validation-timeout: 1000
    data-source-properties:
      ApplicationName: kith-${spring.application.name}
      # Seconds.
      connectTimeout: 2
      socketTimeout: 10
      tcpKeepAlive: true
      # The detail of an error can quote a row, and so a player's id.
      logServerErrorDetail: false
  flyway:
    # A connection of its own, so that the pool's timeouts do not cut a long migration short.
    url: ${spring.datasource.url}
    user: ${spring.datasource.username:}
    password: ${spring.datasource.password:}
    schemas: ${kith.schema}
    locations: classpath:db/${spring.application.name}
    connect-retries: 5
    connect-retries-interval: 2s
  jpa:
    open-in-view: false
    hibernate.ddl-auto: none
    properties:
      hibernate.boot.allow_jdbc_metadata_access: false
      jakarta.persistence.database-product-name: PostgreSQL
      jakarta.persistence.database-major-version: 15
