# Winnow with a MariaDB of its own. docs/operations.md has the steps.
name: winnow

x-winnow: &winnow
  build:
    context: ..
    dockerfile: packaging/Containerfile
  environment:
    DB_PASSWORD: ${DB_PASSWORD:?Choose a password for the database}
    MODEL_API_KEY: ${MODEL_API_KEY:-}
  volumes:
    - ./compose.settings.yaml:/etc/winnow/winnow.yaml:ro

services:
  database:
    image: docker.io/library/mariadb:10.11
    command: [--character-set-server=utf8mb4]
    environment:
      MARIADB_DATABASE: winnow
      MARIADB_USER: winnow
      MARIADB_PASSWORD: ${DB_PASSWORD}
      MARIADB_RANDOM_ROOT_PASSWORD: "1"
    volumes:
      - database:/var/lib/mysql
    healthcheck:
      test: [CMD, healthcheck.sh, --connect, --innodb_initialized]
      interval: 5s
      retries: 24
    restart: unless-stopped

  # `winnow run` never changes a server's schema.
  migrate:
    <<: *winnow
    command: [migrate]
    depends_on:
      database: {condition: service_healthy}

  winnow:
    <<: *winnow
    ports:
      - 127.0.0.1:8470:8470
    depends_on:
      migrate: {condition: service_completed_successfully}
    restart: unless-stopped
    # Stopping waits for the model calls in flight, which may take ten minutes at a self-hosted model.
    stop_grace_period: 11m

volumes:
  database:
