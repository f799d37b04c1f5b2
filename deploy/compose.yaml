# From the repository's root:
#   mkdir deploy/admins && cp ~/.ssh/id_ed25519.pub deploy/admins/admin_keys
#   docker compose -f deploy/compose.yaml up -d
name: arcade

services:
  arcade:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    ports:
      - "2222:2222"
    environment:
      ARCADE_ADMIN_KEYS: /etc/arcade/admin_keys
      ARCADE_ADVERTISE: ${ARCADE_ADVERTISE:-localhost:2222}
      # For the website, set :8080 and add a reverse proxy as a service: see docs/website.md.
      ARCADE_WEB: ${ARCADE_WEB:-}
      ARCADE_WEB_URL: ${ARCADE_WEB_URL:-}
      ARCADE_PROXY_FROM: ${ARCADE_PROXY_FROM:-}
      ARCADE_WEBHOOK: ${ARCADE_WEBHOOK:-}
    volumes:
      - data:/data
      # A folder, since a mounted file would not follow an editor's save.
      - ./admins:/etc/arcade:ro
    restart: unless-stopped
    stop_grace_period: 75s
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    ulimits:
      nofile: 65536

networks:
  # Without this, Docker's proxy gives every IPv6 client the same address, and so one limit and one block.
  # Before Docker 27, daemon.json also needs "experimental": true and "ip6tables": true.
  default:
    enable_ipv6: true
    ipam:
      config:
        - subnet: fd5a:4ca0:de22::/64
        # Docker hands out only ip_range, which leaves 172.30.222.2 free to be a proxy's fixed address.
        - subnet: 172.30.222.0/24
          ip_range: 172.30.222.128/25
          gateway: 172.30.222.1

volumes:
  data:
