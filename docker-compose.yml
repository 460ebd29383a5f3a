x-yukon: &yukon
  build: .
  init: true
  restart: unless-stopped
  environment:
    DATABASE_URL: postgres://yukon@postgres:5432/yukon
    # Kept out of the URL, where some characters would need escaping.
    PGPASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    REDIS_URL: redis://redis:6379/0
    YUKON_SECRET_KEY: ${YUKON_SECRET_KEY:?set it in .env}
    YUKON_LOG_LEVEL: ${YUKON_LOG_LEVEL:-info}
    EMAIL_URL: ${EMAIL_URL:-}
    YUKON_COOKIE_NAME: ${YUKON_COOKIE_NAME:-}
    YUKON_CHAT_HOSTS: ${YUKON_CHAT_HOSTS:-}
    YUKON_DAILY_VARIANTS: ${YUKON_DAILY_VARIANTS:-}
    YUKON_FROM_EMAIL: ${YUKON_FROM_EMAIL:-}
    YUKON_LOG_FORMAT: ${YUKON_LOG_FORMAT:-}
    YUKON_PAST_DAYS: ${YUKON_PAST_DAYS:-}
    YUKON_FAIR_SHARE: ${YUKON_FAIR_SHARE:-}
    YUKON_PREPARED_ODDS: ${YUKON_PREPARED_ODDS:-}
    YUKON_METRICS_TOKEN: ${YUKON_METRICS_TOKEN:-}
    YUKON_MIN_MS_PER_MOVE: ${YUKON_MIN_MS_PER_MOVE:-}
    YUKON_OIDC_CLIENT_ID: ${YUKON_OIDC_CLIENT_ID:-}
    YUKON_OIDC_CLIENT_SECRET: ${YUKON_OIDC_CLIENT_SECRET:-}
    YUKON_OIDC_NAME: ${YUKON_OIDC_NAME:-}
    YUKON_OIDC_URL: ${YUKON_OIDC_URL:-}
    YUKON_POOL_SIZE: ${YUKON_POOL_SIZE:-}
    YUKON_PROXY_COUNT: ${YUKON_PROXY_COUNT:-}
    YUKON_PUSH_HOSTS: ${YUKON_PUSH_HOSTS:-}
    YUKON_RATE_LIMITS: ${YUKON_RATE_LIMITS:-}
    YUKON_SIGNUP: ${YUKON_SIGNUP:-}
    YUKON_TIME_ZONE: ${YUKON_TIME_ZONE:-}
    YUKON_URL: ${YUKON_URL:-}
    YUKON_WEB_THREADS: ${YUKON_WEB_THREADS:-}
  depends_on:
    migrate: { condition: service_completed_successfully }
    redis: { condition: service_healthy }
  # Named, since a host's default driver, such as journald, may not know these options.
  logging: &logging
    driver: json-file
    options: { max-size: 20m, max-file: "5" }

x-timing: &timing
  interval: 15s
  timeout: 5s
  retries: 3
  start_period: 30s

services:
  postgres:
    image: postgres:17
    # A failed statement can hold an invitation's code, so only its error is logged.
    command: postgres -c log_min_error_statement=panic
    restart: unless-stopped
    shm_size: 256m
    environment:
      POSTGRES_USER: yukon
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes: [postgres:/var/lib/postgresql/data]
    healthcheck:
      <<: *timing
      interval: 3s
      # Over TCP, since the image's set-up runs a server that listens on a socket alone.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, yukon]

  redis:
    image: redis:7
    restart: unless-stopped
    volumes: [redis:/data]
    healthcheck:
      <<: *timing
      interval: 3s
      test: [CMD, redis-cli, ping]

  migrate:
    <<: *yukon
    command: yukon migrate --no-input
    restart: "no"
    depends_on:
      postgres: { condition: service_healthy }

  web:
    <<: *yukon
    command: >-
      granian --interface asginl --no-ws --host :: --port 8000 --no-log
      --workers ${YUKON_WEB_PROCESSES:-2} --backpressure 20000
      --respawn-failed-workers --workers-kill-timeout 3 config.asgi:application
    # On this machine alone, so that no player can bypass a proxy and forge their address.
    ports: ["${YUKON_PORT:-127.0.0.1:8000}:8000"]
    deploy:
      replicas: ${YUKON_WEB_REPLICAS:-1}
    healthcheck:
      <<: *timing
      test:
        [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]

  hints:
    <<: *yukon
    command: celery --quiet --app config.celery worker --queues hints --concurrency 2
    deploy:
      replicas: ${YUKON_HINT_REPLICAS:-1}
    healthcheck:
      <<: *timing
      test: [CMD-SHELL, 'find "$$YUKON_DATA_DIR/alive-hints" -mmin -1 | grep -q .']

  bulk:
    <<: *yukon
    command: celery --quiet --app config.celery worker --queues bulk --concurrency 2
    # When the cores are busy, requests go first.
    cpu_shares: 256
    deploy:
      replicas: ${YUKON_BULK_REPLICAS:-1}
    healthcheck:
      <<: *timing
      test: [CMD-SHELL, 'find "$$YUKON_DATA_DIR/alive-bulk" -mmin -1 | grep -q .']

  beat:
    <<: *yukon
    command: celery --quiet --app config.celery beat
    healthcheck:
      <<: *timing
      test: [CMD-SHELL, 'find "$$YUKON_DATA_DIR/alive-scheduler" -mmin -1 | grep -q .']

  caddy:
    image: caddy:2
    profiles: [https]
    restart: unless-stopped
    environment:
      YUKON_URL: ${YUKON_URL:-https://localhost}
      CADDY_OPTIONS: ${CADDY_OPTIONS:-}
      CADDY_TRUSTED_PROXIES: ${CADDY_TRUSTED_PROXIES:-}
    ports: ["80:80", "443:443", "443:443/udp"]
    volumes:
      - ./config/ops/Caddyfile:/etc/caddy/Caddyfile:ro
      - caddy:/data
    depends_on: [web]
    logging: *logging
    healthcheck:
      <<: *timing
      test: [CMD, nc, -z, 127.0.0.1, "443"]

networks:
  default:
    # Without it Docker relays IPv6 players from one address, and they share its rate limits.
    enable_ipv6: true

volumes:
  postgres:
  redis:
  caddy:
