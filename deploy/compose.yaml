# The whole site on one machine. Copy env.example to .env beside this file, then: docker compose up --build --detach
name: courtpiece

x-app: &app
  build: { context: .., dockerfile: deploy/Dockerfile }
  restart: unless-stopped
  env_file: .env
  environment:
    DATABASE_URL: postgres://courtpiece:${POSTGRES_PASSWORD:?set it in .env}@postgres/courtpiece
    REDIS_URL: redis://redis/0
    COURTPIECE_PUBLIC_URL: https://${DOMAIN:?set it in .env}
    COURTPIECE_SECRET_KEY: ${COURTPIECE_SECRET_KEY:?set it in .env}
    # Nothing outside this network can reach the web processes, since only the proxy publishes ports.
    COURTPIECE_TRUSTED_PROXIES: 172.29.52.0/24
  depends_on:
    migrate: { condition: service_completed_successfully }
    redis: { condition: service_started }

services:
  migrate:
    <<: *app
    command: courtpiece migrate
    restart: "no"
    depends_on:
      postgres: { condition: service_healthy }
  web:
    <<: *app
    deploy: { replicas: 2 }
  worker:
    <<: *app
    command: celery --app=courtpiece_site worker --queues=celery
    deploy: { replicas: 2 }
  reviewer:
    <<: *app
    command: nice celery --app=courtpiece_site worker --queues=reviews --concurrency=1
  beat:
    <<: *app
    command: celery --app=courtpiece_site beat

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: courtpiece
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck:
      test: pg_isready --host 127.0.0.1 --username courtpiece
      interval: 2s
      retries: 30
  redis:
    image: redis:7
    restart: unless-stopped
    # It holds nothing that has to survive.
    command: ["redis-server", "--save", ""]
  proxy:
    image: caddy:2
    restart: unless-stopped
    environment:
      DOMAIN: ${DOMAIN}
    # HTTP/3 comes by UDP.
    ports: ["80:80", "443:443", "443:443/udp"]
    volumes: ["./Caddyfile:/etc/caddy/Caddyfile:ro", "certificates:/data"]

networks:
  default:
    # Without it Docker relays IPv6 visitors from one address, and they share every limit.
    enable_ipv6: true
    ipam:
      config: [{ subnet: 172.29.52.0/24 }, { subnet: "fd5c:29:52::/64" }]

volumes:
  database:
  certificates:
