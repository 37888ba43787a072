services:
  fractald:
    build: .
    image: fractald
    pull_policy: build
    ports:
      # The service has no authentication, so only this host may reach it. Use "8080:8080" to share it.
      - "127.0.0.1:8080:8080"
    environment:
      # The memory limit below is sized for two workers; see docs/operations.md.
      FRACTALD_WORKERS: "2"
    mem_limit: 1g
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    restart: unless-stopped
    logging:
      driver: local
