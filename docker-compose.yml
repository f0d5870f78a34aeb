# docs/running.md explains these services. After `docker compose up --build --detach`,
# `docker compose logs host` shows the link that makes the first admin.

x-service: &service
  build:
    context: .
    dockerfile: packaging/Dockerfile
  init: true
  restart: unless-stopped
  user: cterm
  environment:
    CTERM_URL: ${CTERM_PUBLIC_URL:-http://127.0.0.1:7700}
  volumes:
    - secrets:/var/lib/cterm-secrets:ro
  networks: [data]

x-health: &health
  interval: 5s
  timeout: 5s
  retries: 12
  start_period: 30s

x-after-migration: &after-migration
  migrate:
    condition: service_completed_successfully
  redis:
    condition: service_healthy

x-worker: &worker
  <<: *service
  depends_on: *after-migration
  volumes:
    - secrets:/var/lib/cterm-secrets:ro
    - workers:/run/cterm-workers

services:
  secrets:
    <<: *service
    command: [secrets]
    restart: "no"
    volumes:
      - secrets:/var/lib/cterm-secrets

  postgres:
    <<: *service
    command: [postgres]
    stop_signal: SIGINT
    stop_grace_period: 1m
    shm_size: 256m
    depends_on: &after-secrets
      secrets:
        condition: service_completed_successfully
    volumes:
      - secrets:/var/lib/cterm-secrets:ro
      - database:/var/lib/cterm-database
    healthcheck:
      <<: *health
      test: [CMD, cterm-service, check-postgres]

  redis:
    <<: *service
    command: [redis]
    depends_on: *after-secrets
    healthcheck:
      <<: *health
      test: [CMD, cterm-service, check-redis]

  migrate:
    <<: *service
    command: [migrate]
    restart: "no"
    depends_on:
      postgres:
        condition: service_healthy

  worker-1:
    <<: *worker
    command: [worker, "1"]
    healthcheck:
      <<: *health
      test: [CMD, cterm-service, check-worker, "1"]

  worker-2:
    <<: *worker
    command: [worker, "2"]
    healthcheck:
      <<: *health
      test: [CMD, cterm-service, check-worker, "2"]

  courier:
    <<: *service
    command: [courier]
    depends_on: *after-migration

  nginx:
    <<: *service
    command: [nginx]
    depends_on:
      worker-1:
        condition: service_healthy
      worker-2:
        condition: service_healthy
    ports:
      - ${CTERM_LISTEN:-127.0.0.1:7700}:7700
    networks: [edge]
    volumes:
      - workers:/run/cterm-workers
    healthcheck:
      <<: *health
      test: [CMD, cterm-service, check-nginx]

  # The keeper, the engine and the conductor. Sessions run here, each user's as their own account.
  host:
    <<: *service
    command: [host]
    user: root
    stop_grace_period: 1m
    depends_on:
      nginx:
        condition: service_healthy
    networks: [data, edge]
    volumes:
      - secrets:/var/lib/cterm-secrets:ro
      - host:/var/lib/cterm
      - homes:/home
    healthcheck:
      <<: *health
      test: [CMD, cterm-service, check-host]

networks:
  data:
    internal: true
  edge: {}

volumes:
  secrets: {}
  database: {}
  workers: {}
  host: {}
  homes: {}
