# Put POSTGRES_PASSWORD=… in a file named .env, then run `docker compose up`.
services:
  registry:
    build: .
    environment:
      DATABASE_URL: postgresql://toolcharter@postgres/toolcharter
      # Apart from the address, so that it may hold any character.
      PGPASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD}
      TOOLCHARTER_PUBLIC_URL: ${TOOLCHARTER_PUBLIC_URL:-http://localhost:3000}
    ports:
      - 127.0.0.1:3000:3000
    depends_on:
      postgres:
        condition: service_healthy
    stop_grace_period: 30s
    restart: unless-stopped

  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: toolcharter
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, because the image's first start listens on its socket before it is ready.
      test: pg_isready --host=127.0.0.1 --username=toolcharter
      interval: 2s
      retries: 30
    restart: unless-stopped

volumes:
  postgres:
