# The demo shop, started afresh for each order.
apiVersion: heddle/v1
kind: Project
name: checkouts

env:
  SHOP_PORT: 18490

providers:
  process:
    config:
      services:
        shop:
          cmd: exec "$HEDDLE" demo shop --port $SHOP_PORT
  http:
    config:
      baseUrl: http://127.0.0.1:${.env.SHOP_PORT}
