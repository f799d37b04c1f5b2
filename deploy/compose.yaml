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

volumes:
  data:
