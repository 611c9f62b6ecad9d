# Two servers and PostgreSQL behind Caddy, which gets the TLS certificate. See docs/hosting.md.
name: rummy5000

x-server: &server
  build: .
  restart: unless-stopped
  environment:
    RUMMY5000_DATABASE: postgresql://rummy5000@database/rummy5000
    PGPASSWORD: ${DATABASE_PASSWORD:?Put DATABASE_PASSWORD in .env}
    RUMMY5000_PUBLIC_URL: https://${DOMAIN:?Put DOMAIN, such as cards.example.org, in .env}
    # The servers publish no port, so only these containers reach them.
    RUMMY5000_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16,fc00::/7
    RUMMY5000_METRICS: 0.0.0.0:9100
  depends_on:
    database:
      condition: service_healthy

services:
  one: *server
  two: *server

  database:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: rummy5000
      POSTGRES_PASSWORD: ${DATABASE_PASSWORD}
    # Otherwise its log would quote the row, cards and all, of a write that fails.
    command: [postgres, -c, log_error_verbosity=terse]
    volumes: [database:/var/lib/postgresql/data]
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=rummy5000]
      interval: 5s

  proxy:
    image: caddy:2
    restart: unless-stopped
    ports: ["80:80", "443:443"]
    volumes: [certificates:/data]
    configs:
      - source: caddy
        target: /etc/caddy/Caddyfile

configs:
  caddy:
    content: |
      {
        admin off
        # An address can be an invitation or a private link.
        log {
          format filter {
            wrap json
            fields {
              request delete
            }
          }
        }
      }

      ${DOMAIN} {
        # A table's addresses start /t/ID, so this sends all of its seats to one server.
        request_header X-Table {path.1}
        reverse_proxy one:5050 two:5050 {
          lb_policy header X-Table
          lb_try_duration 5s
          health_uri /healthz
          health_interval 5s
        }
      }

networks:
  default:
    # Without it Docker relays IPv6 visitors over IPv4, and all of them seem to be one client.
    enable_ipv6: true

volumes:
  database:
  certificates:
