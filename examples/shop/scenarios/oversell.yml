apiVersion: heddle/v1
kind: Scenario
name: three buyers, one lamp
description: >-
  /checkout is safe. /checkout-unsafe reads the stock
  and then writes it, which is a known gap.

setup:
  - {run: shop.start}

method:
  - phase: safe checkout
    steps:
      - {run: shop.stock, with: 1}
      - run: parallel
        with:
          branches:
            - - &safe
                run: http.post
                with:
                  path: /checkout
                  body: {sku: lamp}
                  expectStatus: 409
            - [*safe]
            - [*safe]
      - {run: shop.orders, as: safe}
  - phase: unsafe checkout
    steps:
      - {run: shop.stock, with: 1}
      - run: parallel
        with:
          branches:
            - - &unsafe
                run: http.post
                with:
                  path: /checkout-unsafe
                  body: {sku: lamp}
                  expectStatus: 409
            - [*unsafe]
            - [*unsafe]
      - {run: shop.orders, as: unsafe}

verify:
  - run: assert
    desc: safe checkout sells one
    with:
      of: ${.outputs.safe.value}
      equals: 1
  - run: assert
    desc: unsafe checkout sells one
    finding: /checkout-unsafe oversells in a race
    id: unsafe-checkout-oversells
    with:
      of: ${.outputs.unsafe.value}
      equals: 1
