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
      # Longer than nginx's send_timeout, so that nginx is the one to judge a reader too slow.
      FRACTALD_STALL_TIMEOUT_MS: "180000"
    mem_limit: 1g
    deploy:
      replicas: 2

  nginx:
    <<: *locked-down
    image: nginx:1.30.0-alpine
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
