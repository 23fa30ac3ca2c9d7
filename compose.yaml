# Two replicas, on ports 8001 and 8002, for trying a configuration. See docs/cluster.md.
name: turnout

x-replica: &replica
  build: .
  command: [serve, /config/turnout.yml, --host, 0.0.0.0, --temporal, "temporal:7233"]
  env_file:
    - {path: .env, required: false}  # Whatever the configuration reads with ${NAME}.
  environment:
    TURNOUT_DATABASE: postgresql://turnout@postgres/turnout
    PGPASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD}
    TURNOUT_API_KEY: ${TURNOUT_API_KEY:?set TURNOUT_API_KEY}
    TURNOUT_ADMIN_KEY: ${TURNOUT_ADMIN_KEY:-}
  volumes:
    - ${TURNOUT_CONFIG_DIR:?set TURNOUT_CONFIG_DIR to the folder that holds turnout.yml}:/config:ro
    - cache:/data/cache
  depends_on:
    postgres: {condition: service_healthy}
    temporal: {condition: service_healthy}
  restart: unless-stopped
  stop_grace_period: 60s  # Writes in flight finish first.

services:
  first:
    <<: *replica
    ports: ["127.0.0.1:8001:8000"]

  second:
    <<: *replica
    ports: ["127.0.0.1:8002:8000"]

  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: turnout
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=turnout]
      interval: 2s
      retries: 30
    restart: unless-stopped

  # The development server, with no volume: sessions live in PostgreSQL, and their workflows are started again.
  temporal:
    image: temporalio/temporal
    command: [server, start-dev, --ip, 0.0.0.0, --headless]
    healthcheck:
      test: [CMD, temporal, operator, namespace, describe, --namespace, default]
      interval: 2s
      retries: 30
    restart: unless-stopped

volumes:
  cache:
  postgres:
