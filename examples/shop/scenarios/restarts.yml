apiVersion: heddle/v1
kind: Scenario
name: kill and restart five times
description: A retried order is taken exactly once.

setup:
  - {run: shop.start}
  - {run: shop.stock, with: 10}

steadyState:
  - {run: http.get, with: /health}

method:
  - phase: crash loop
    steps:
      - run: background
        desc: watch /health
        with:
          name: watch
          step:
            run: sample
            with:
              probe: {run: http.get, with: /health}
              duration: 600
              interval: 0.05
      - run: repeat
        with:
          times: 5
          do:
            - run: http.post
              desc: order A-1
              with:
                path: /checkout
                body: {sku: lamp, order: A-1}
            - {run: sleep, with: 0.5}
            - {run: process.kill, with: shop}
            - {run: shop.start}
      - {run: stop_background, with: watch}

verify:
  - {run: shop.orders, as: orders}
  - run: assert
    desc: one order, not five
    with:
      of: ${.outputs.orders.value}
      equals: 1
