# One image for all four services; its argument chooses one. From the project's root:
#   docker build -f docker/Dockerfile -t kith:0.1.0 .

FROM --platform=$BUILDPLATFORM maven:3.9-eclipse-temurin-17 AS build
WORKDIR /src
COPY . .
RUN --mount=type=cache,target=/root/.m2 \
    mvn -B -q -Dquick -DskipTests package -am \
        -pl tracker-service,social-graph-service,contribution-ledger-service,relay-gateway \
    && docker/layers /layers

FROM eclipse-temurin:17-jre-noble
WORKDIR /opt/kith
COPY --from=build /layers/dependencies/ ./
COPY --from=build /layers/application/ ./
USER 10001:10001
EXPOSE 8080-8083 9080-9082 7083/udp 7083/tcp
ENTRYPOINT ["/opt/kith/start"]
