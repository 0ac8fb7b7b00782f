# Neo4j and Redis for Edward, on loopback. `--profile daemon` runs Edward too. See docs/running.md.
name: edward

services:
  neo4j:
    image: neo4j:5.26-community
    restart: unless-stopped
    environment:
      NEO4J_AUTH: neo4j/${EDWARD_NEO4J_PASSWORD:?set it to the output of `openssl rand -hex 24`}
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_client_allow__telemetry: "false"
      NEO4J_server_bolt_telemetry_enabled: "false"
      # Without this policy, Browser calls analytics and font hosts although telemetry is off.
      NEO4J_dbms_security_http__static__content__security__policy__header: >-
        default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob: ws://127.0.0.1:7687 ws://localhost:7687
      NEO4J_db_checkpoint_interval_time: 20s
      NEO4J_db_tx__log_rotation_retention__policy: keep_none
    ports:
      - 127.0.0.1:7687:7687
      - 127.0.0.1:7474:7474
    volumes:
      - neo4j:/data
    healthcheck:
      test: [CMD, bash, -c, ": < /dev/tcp/127.0.0.1/7687"]
      interval: 5s
      start_period: 2m
    stop_grace_period: 1m

  redis:
    image: redis:8
    restart: unless-stopped
    command: [redis-server, /etc/redis.conf]
    configs:
      - source: redis
        target: /etc/redis.conf
    ports:
      - 127.0.0.1:6379:6379
    volumes:
      - redis:/data

  edward:
    profiles: [daemon]
    build: .
    restart: unless-stopped
    init: true
    environment:
      EDWARD_NEO4J_URI: bolt://neo4j:7687
      EDWARD_NEO4J_PASSWORD: ${EDWARD_NEO4J_PASSWORD}
      EDWARD_REDIS_URL: redis://:${EDWARD_REDIS_PASSWORD}@redis:6379/0
      EDWARD_TOKEN: ${EDWARD_TOKEN:-}
      EDWARD_ALLOWED_HOSTS: edward,${EDWARD_ALLOWED_HOSTS:-}
    ports:
      - 127.0.0.1:3737:3737
    volumes:
      - edward:/data
    depends_on:
      neo4j:
        condition: service_healthy
      redis:
        condition: service_started
    stop_grace_period: 1m

configs:
  redis:
    # Redis holds nothing that Neo4j cannot restore, and a snapshot would outlive a `forget`.
    content: |
      requirepass "${EDWARD_REDIS_PASSWORD:?set it to the output of `openssl rand -hex 24`}"
      save ""
      appendonly no

volumes:
  neo4j:
  redis:
  edward:
