# PostgreSQL, two nodes and a proxy. docs/manual/cluster.md says how to run it.
name: baize-cluster

x-node: &node
  image: baize
  restart: unless-stopped
  depends_on:
    postgres: { condition: service_healthy }
  stop_grace_period: 30s # to hand its rooms over
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

x-settings: &settings
  BAIZE_DATABASE: postgres://baize@postgres/baize?sslmode=disable
  PGPASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD to a long random text}
  BAIZE_TRUSTED_PROXY: 172.29.86.10

services:
  proxy:
    image: nginx:stable-alpine
    restart: unless-stopped
    depends_on: [node1, node2]
    ports: ["8080:8080"]
    volumes: ["./nginx.conf:/etc/nginx/conf.d/default.conf:ro"]
    networks:
      default: { ipv4_address: 172.29.86.10 }

  # WebRTC passes the proxy by, so each node publishes a UDP port of its own.
  node1:
    <<: *node
    build: ../..
    environment:
      <<: *settings
      BAIZE_PUBLIC_ADDRESS: ${PUBLIC_ADDRESS:?Set PUBLIC_ADDRESS to the name or address that players use}:8091
    ports: ["8091:8080/udp"]
    volumes: ["node1:/data"]
    networks:
      default: { ipv4_address: 172.29.86.11 }

  node2:
    <<: *node
    pull_policy: never # node1 builds the image
    environment:
      <<: *settings
      BAIZE_PUBLIC_ADDRESS: ${PUBLIC_ADDRESS}:8092
    ports: ["8092:8080/udp"]
    volumes: ["node2:/data"]
    networks:
      default: { ipv4_address: 172.29.86.12 }

  postgres:
    image: postgres:15-alpine
    restart: unless-stopped
    environment:
      POSTGRES_USER: baize
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=baize]
      interval: 2s
      retries: 30

# The addresses are fixed, because nginx looks a name up only when it starts.
networks:
  default:
    ipam:
      config:
        - { subnet: 172.29.86.0/24, ip_range: 172.29.86.128/25, gateway: 172.29.86.1 }

volumes:
  postgres:
  node1:
  node2:
