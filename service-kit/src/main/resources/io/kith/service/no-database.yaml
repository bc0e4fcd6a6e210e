# Added for a service that has no database. JPA and Flyway stay off where there is no data source.
kith.left-out: org.springframework.boot.jdbc.autoconfigure.DataSourceAutoConfiguration
