# Ana reserves the last two lamps and walks away.
name: an abandoned cart expires
book: stock
steps:
  - op: do
    kind: restock
    args: {delivery: D-1, sku: lamp, count: 2}
  - op: hold
    kind: reserve
    args: {cart: ana, sku: lamp, count: 2}
    expect: done

  - op: pass
    duration: 15 minutes

  # She comes back to pay just as two others reserve.
  - op: together
    callers:
      - - op: post
          kind: reserve
          args: {cart: ana}
          expect: expired
      - - op: hold
          kind: reserve
          args: {cart: bo, sku: lamp, count: 2}
      - - op: hold
          kind: reserve
          args: {cart: cy, sku: lamp, count: 1}
    expect: {done: 1, out_of_stock: 1}

expect:
  - {account: shelf, args: [lamp], held_out: {lte: 2}}
  - {hold: reserve, key: [ana], state: expired}
