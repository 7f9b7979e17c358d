# The shop has no fallback, so this deviates,
# and is rolled back.
title: Quotes survive a payments outage

estimate:
  expected_outcome: unaffected
  confidence: low
  rationale: somebody once mentioned a cache

baseline:
  method: iqr
  duration_s: 2
  interval_s: 0.2

steady_state_hypothesis:
  title: The shop is up, and quotes
  probes:
    - name: quote-status
      activity_type: probe
      provider:
        type: http
        method: GET
        url: "http://127.0.0.1:${config.port}/quote"
      tolerance: {type: exact, value: 200}
    - name: shop-status
      activity_type: probe
      provider:
        type: http
        method: GET
        url: "http://127.0.0.1:${config.port}/health"
      tolerance: {type: exact, value: 200}

method:
  - name: stop-payments
    activity_type: action
    provider:
      type: http
      method: POST
      url: "http://127.0.0.1:${config.port}/payments/down"
      body: '{"for_s": 5}'
    pause_before_s: 1
    pause_after_s: 2

rollbacks:
  - name: restore-payments
    activity_type: action
    provider:
      type: http
      method: POST
      url: "http://127.0.0.1:${config.port}/payments/restore"

configuration:
  port: {type: inline, value: 18484}

controls:
  - name: demo-shop
    safeguard: true
    provider:
      type: process
      path: sh
      arguments: [-c, 'sh "$HEDDLE_DIR/shop.sh"']
