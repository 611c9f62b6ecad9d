# What the README's button sets up at Render. See docs/other-homes.md.
services:
  - type: web
    name: rummy5000
    runtime: docker
    plan: starter # the smallest that can have a disk
    # Otherwise a commit to the repository would restart every family's server.
    autoDeployTrigger: "off"
    healthCheckPath: /healthz
    disk:
      name: games
      mountPath: /data
      sizeGB: 1
    envVars:
      # The container sees all of its machine's cores, and has the memory for one worker of each kind.
      - key: RUMMY5000_WORKERS
        value: "1"
      # Render's own proxy comes from a private address. In front of it is Cloudflare, whose address
      # is the last public one in X-Forwarded-For, and which gives the visitor's in this header.
      - key: RUMMY5000_PROXIES
        value: 10.0.0.0/8,127.0.0.1,::1
      - key: RUMMY5000_CLIENT_HEADER
        value: CF-Connecting-IP
