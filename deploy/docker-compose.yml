# Replicas behind nginx: docker compose -f deploy/docker-compose.yml up --build
name: fractald-replicas

x-locked-down: &locked-down
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  restart: unless-stopped
  logging:
    driver: local

services:
  fractald:
    <<: *locked-down
    build: ..
    environment:
      FRACTALD_WORKERS: "2"
      FRACTALD_LOG_FORMAT: json
    mem_limit: 1g
    deploy:
      replicas: 2

  nginx:
    <<: *locked-down
    image: nginx:1.28-alpine
    user: "101:101"
    entrypoint: [nginx, -p, /tmp, -e, stderr, -c, /etc/fractald/nginx.conf]
    volumes:
      - ./nginx.conf:/etc/fractald/nginx.conf:ro
      - ./upstream.conf:/etc/fractald/upstream.conf:ro
    tmpfs: [/tmp]
    ports:
      # Nothing here authenticates, so only this host may reach it. Use "8080:8080" to share it.
      - "127.0.0.1:8080:8080"
    depends_on:
      fractald:
        condition: service_healthy
