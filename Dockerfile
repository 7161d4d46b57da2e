FROM maven:3.9-eclipse-temurin-17 AS build
WORKDIR /build
COPY pom.xml ./
COPY schemas schemas
COPY src/main src/main
RUN --mount=type=cache,target=/root/.m2 mvn -q -B -Dquick -Dmaven.test.skip=true package

# Not Alpine: the native libraries of Kafka's compression codecs need glibc.
FROM eclipse-temurin:17-jre-noble
RUN useradd --uid 10001 --user-group --no-create-home --shell /usr/sbin/nologin shapeline \
    && install -d -o shapeline -g shapeline /data
COPY --from=build /build/target/shapeline.jar /opt/shapeline.jar
# A number, so that Kubernetes can verify runAsNonRoot.
USER 10001
WORKDIR /data
# A published port cannot reach the container's loopback. Modbus and OPC UA stay off until they are given a port.
ENV SHAPELINE_HTTP_HOST=0.0.0.0 SHAPELINE_HTTP_PORT=8080 SHAPELINE_MODBUS_HOST=0.0.0.0 SHAPELINE_OPCUA_HOST=0.0.0.0
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=5s --start-period=120s \
    CMD wget -q --no-proxy -O /dev/null "http://127.0.0.1:$SHAPELINE_HTTP_PORT/ready" || exit 1
ENTRYPOINT ["java", "-XX:MaxRAMPercentage=70", "-XX:+ExitOnOutOfMemoryError", "-jar", "/opt/shapeline.jar"]
CMD ["serve"]
