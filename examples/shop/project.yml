# Real faults against a real service, with no Docker:
#   load -> proxy -> heddle demo shop -> SQLite
apiVersion: heddle/v1
kind: Project
name: shop

env:
  SHOP_PORT: 18480
  PROXY_PORT: 18481

providers:
  process:
    config:
      services:
        shop:
          cmd: >-
            exec "$HEDDLE" demo shop --port $SHOP_PORT
            --db heddle-out/shop.db
  proxy:
    config:
      proxies:
        front:
          listen: ${.env.PROXY_PORT}
          upstream: ${.env.SHOP_PORT}
  http:
    config:
      baseUrl: http://127.0.0.1:${.env.PROXY_PORT}
  load:
    config:
      baseUrl: http://127.0.0.1:${.env.PROXY_PORT}
  sql:
    config: {driver: sqlite, dsn: heddle-out/shop.db}
  shop:
    use: ./shop.verbs.yml
