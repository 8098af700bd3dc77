# Two web processes on 127.0.0.1:8001 and :8002, for the host's nginx with nginx.conf in front of them.
# Put UNO_PUBLIC_URL, UNO_SECRET_KEY and POSTGRES_PASSWORD (letters and digits) in deploy/.env, then:
#   docker compose -f deploy/compose.yaml up --build --detach
name: uno

x-site: &site
  build: { context: .., dockerfile: deploy/Dockerfile }
  init: true
  restart: unless-stopped
  # Every setting in this file reaches the site. `environment` would overrule it, so that only gives defaults.
  env_file: .env
  environment: &environment
    UNO_PUBLIC_URL: ${UNO_PUBLIC_URL:?such as https://uno.example.org}
    UNO_SECRET_KEY: ${UNO_SECRET_KEY:?make one with openssl rand -hex 32}
    # The host's nginx arrives from the address of Docker's bridge.
    UNO_TRUSTED_PROXIES: ${UNO_TRUSTED_PROXIES:-172.16.0.0/12,192.168.0.0/16}
    DATABASE_URL: ${DATABASE_URL:-postgresql://uno:${POSTGRES_PASSWORD}@postgres/uno}
    REDIS_URL: ${REDIS_URL:-redis://valkey}
  depends_on:
    migrate: { condition: service_completed_successfully }
    valkey: { condition: service_started }

x-web: &web
  <<: *site
  command: [web, --host, 0.0.0.0]
  environment:
    <<: *environment
    # So that a web process hands memory back once a crowd has gone.
    PYTHONMALLOC: ${PYTHONMALLOC:-malloc}
  healthcheck:
    test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
    interval: 10s

services:
  web1:
    <<: *web
    ports: ["127.0.0.1:8001:8000"]
  web2:
    <<: *web
    ports: ["127.0.0.1:8002:8000"]
  clock:
    <<: *site
    command: [worker, clock]
  chores:
    <<: *site
    command: [worker, chores]
    # UNO_BACKUP_DIR=/backups in .env turns on scheduled backups.
    volumes: ["backups:/backups"]
  beat:
    <<: *site
    command: [beat]
  migrate:
    <<: *site
    command: [migrate]
    restart: "no"
    depends_on:
      postgres: { condition: service_healthy }
  postgres:
    image: postgres:17
    restart: unless-stopped
    # A failed statement's text and details may hold cards or a match's secret.
    command: [postgres, --max_connections=200, --log_min_error_statement=panic, --log_error_verbosity=terse]
    environment:
      POSTGRES_USER: uno
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?make one with openssl rand -hex 16}
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=uno]
      interval: 2s
      retries: 30
  valkey:
    image: valkey/valkey:8
    restart: unless-stopped
    # It holds nothing that needs keeping.
    command: [valkey-server, --save, ""]

volumes:
  backups:
  database:
