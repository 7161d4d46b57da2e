# One line on one machine. Nothing here asks for a password, so every port is published on loopback only.
name: shapeline

services:
  kafka:
    image: apache/kafka:4.1.0
    restart: unless-stopped
    ports:
      - 127.0.0.1:9092:9092
    environment:
      KAFKA_NODE_ID: 1
      KAFKA_PROCESS_ROLES: broker,controller
      # Containers reach the broker at kafka:19092, and programs on the host at 127.0.0.1:9092.
      KAFKA_LISTENERS: CONTAINERS://:19092,HOST://:9092,CONTROLLER://:9093
      KAFKA_ADVERTISED_LISTENERS: CONTAINERS://kafka:19092,HOST://127.0.0.1:9092
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: CONTAINERS:PLAINTEXT,HOST:PLAINTEXT,CONTROLLER:PLAINTEXT
      KAFKA_INTER_BROKER_LISTENER_NAME: CONTAINERS
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@kafka:9093
      KAFKA_LOG_DIRS: /var/lib/kafka/data
      # A topic made by a client's first request would have the broker's retention, and lose the gallery in a week.
      KAFKA_AUTO_CREATE_TOPICS_ENABLE: "false"
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_MIN_ISR: 1
      KAFKA_GROUP_INITIAL_REBALANCE_DELAY_MS: 0
    volumes:
      - kafka:/var/lib/kafka/data
    healthcheck:
      test: [CMD, /opt/kafka/bin/kafka-topics.sh, --bootstrap-server, "kafka:19092", --list]
      interval: 15s
      timeout: 15s
      start_period: 120s

  schema-registry:
    image: confluentinc/cp-schema-registry:8.0.0
    restart: unless-stopped
    depends_on:
      kafka:
        condition: service_healthy
    ports:
      - 127.0.0.1:8081:8081
    environment:
      SCHEMA_REGISTRY_HOST_NAME: schema-registry
      SCHEMA_REGISTRY_LISTENERS: http://0.0.0.0:8081
      SCHEMA_REGISTRY_KAFKASTORE_BOOTSTRAP_SERVERS: PLAINTEXT://kafka:19092
      SCHEMA_REGISTRY_KAFKASTORE_TOPIC_REPLICATION_FACTOR: 1
      SCHEMA_REGISTRY_SCHEMA_COMPATIBILITY_LEVEL: full_transitive
    healthcheck:
      # Bash alone, because not every release of this image has curl.
      test:
        - CMD
        - bash
        - -c
        - >-
          exec 3<>/dev/tcp/127.0.0.1/8081 &&
          printf 'GET /subjects HTTP/1.0\r\nHost: 127.0.0.1\r\n\r\n' >&3 &&
          read -r _ status _ <&3 && [[ $$status == 200* ]]
      interval: 10s
      timeout: 5s
      start_period: 120s

  shapeline:
    # The health check is the image's own: /ready.
    build: .
    restart: unless-stopped
    depends_on:
      kafka:
        condition: service_healthy
      schema-registry:
        condition: service_healthy
    ports:
      - 127.0.0.1:8080:8080
    environment:
      SHAPELINE_BOOTSTRAP_SERVERS: kafka:19092
      SHAPELINE_SCHEMA_REGISTRY_URL: http://schema-registry:8081
      # These two have the values of the shell, if it has any.
      SHAPELINE_HTTP_TOKEN:
      SHAPELINE_MQTT_URL:
    mem_limit: 2g
    stop_grace_period: 30s
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

  # Only with --profile mqtt. The service reaches it at tcp://mosquitto:1883.
  mosquitto:
    image: eclipse-mosquitto:2.0
    profiles: [mqtt]
    restart: unless-stopped
    ports:
      - 127.0.0.1:1883:1883
    configs:
      - source: mosquitto
        target: /mosquitto/config/mosquitto.conf

configs:
  mosquitto:
    content: |
      listener 1883
      allow_anonymous true
      set_tcp_nodelay true
      # By default it drops all but 1,000 messages of a burst.
      max_inflight_messages 1000
      max_queued_messages 100000
      max_queued_bytes 268435456
      max_packet_size 16777216

volumes:
  kafka:
