apiVersion: heddle/v1
kind: Scenario
name: latency under load
description: A slow network shows, and then passes.
vars: {budgetMs: 450}

setup:
  - {run: shop.start}
  - {run: shop.stock, with: 100}

steadyState:
  - {run: http.get, with: /stock/lamp}

method:
  - phase: calm
    steps:
      - run: background
        desc: 50 requests a second
        with:
          name: traffic
          step:
            run: load.run
            with:
              target: /stock/lamp
              rate: 50
              duration: 60
      - {run: sleep, with: 2}
  - phase: slow network
    steps:
      - run: proxy.add_latency
        with:
          proxy: front
          latencyMs: 180
          jitterMs: 60
      - {run: sleep, with: 3}
  - phase: healed
    steps:
      - {run: proxy.clear, with: front}
      - {run: sleep, with: 2}
      - run: stop_background
        with: traffic
        as: traffic

verify:
  - run: assert
    desc: p99 is within budget
    with:
      of: ${.outputs.traffic.value.p99}
      lt: ${.vars.budgetMs}
  - run: assert
    desc: no request failed
    with:
      of: ${.outputs.traffic.value.errors}
      equals: 0
