# The workflow repeats its call after a crash. Whether
# that charges twice depends on the key that it sends.
apiVersion: heddle/v1
kind: CrashTest
name: a stable key
seeds: 0
setup:
  - {run: shop.start}
  - {run: shop.stock, with: 1}
workflow:
  - effect: charge
    do:
      - run: http.post
        with:
          path: /charges
          body: {amount: 2000}
          headers: {Idempotency-Key: order-1}
fired:
  run: http.get
  with: /charges
  read: .count
---
apiVersion: heddle/v1
kind: CrashTest
name: a new key for each attempt
finding: the shop cannot tell a retry from a new charge
seeds: 0
setup:
  - {run: shop.start}
  - {run: shop.stock, with: 1}
workflow:
  - effect: charge
    do:
      - run: http.post
        with:
          path: /charges
          body: {amount: 2000}
          headers:
            Idempotency-Key: try-${.crash.attempt}
fired:
  run: http.get
  with: /charges
  read: .count
