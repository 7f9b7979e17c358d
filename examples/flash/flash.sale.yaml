# 64 callers at once, for 10 consoles. Every one of
# the 1.2 × 10⁸⁹ orders is accounted for.
name: a flash sale
book: flash
steps:
  - op: do
    kind: deliver
    args: {note: first, count: 10}

  - op: together
    expect: {done: 10, sold_out: 54}
    callers:
      - [{op: hold, kind: reserve, args: {cart: c1}}]
      - [{op: hold, kind: reserve, args: {cart: c2}}]
      - [{op: hold, kind: reserve, args: {cart: c3}}]
      - [{op: hold, kind: reserve, args: {cart: c4}}]
      - [{op: hold, kind: reserve, args: {cart: c5}}]
      - [{op: hold, kind: reserve, args: {cart: c6}}]
      - [{op: hold, kind: reserve, args: {cart: c7}}]
      - [{op: hold, kind: reserve, args: {cart: c8}}]
      - [{op: hold, kind: reserve, args: {cart: c9}}]
      - [{op: hold, kind: reserve, args: {cart: c10}}]
      - [{op: hold, kind: reserve, args: {cart: c11}}]
      - [{op: hold, kind: reserve, args: {cart: c12}}]
      - [{op: hold, kind: reserve, args: {cart: c13}}]
      - [{op: hold, kind: reserve, args: {cart: c14}}]
      - [{op: hold, kind: reserve, args: {cart: c15}}]
      - [{op: hold, kind: reserve, args: {cart: c16}}]
      - [{op: hold, kind: reserve, args: {cart: c17}}]
      - [{op: hold, kind: reserve, args: {cart: c18}}]
      - [{op: hold, kind: reserve, args: {cart: c19}}]
      - [{op: hold, kind: reserve, args: {cart: c20}}]
      - [{op: hold, kind: reserve, args: {cart: c21}}]
      - [{op: hold, kind: reserve, args: {cart: c22}}]
      - [{op: hold, kind: reserve, args: {cart: c23}}]
      - [{op: hold, kind: reserve, args: {cart: c24}}]
      - [{op: hold, kind: reserve, args: {cart: c25}}]
      - [{op: hold, kind: reserve, args: {cart: c26}}]
      - [{op: hold, kind: reserve, args: {cart: c27}}]
      - [{op: hold, kind: reserve, args: {cart: c28}}]
      - [{op: hold, kind: reserve, args: {cart: c29}}]
      - [{op: hold, kind: reserve, args: {cart: c30}}]
      - [{op: hold, kind: reserve, args: {cart: c31}}]
      - [{op: hold, kind: reserve, args: {cart: c32}}]
      - [{op: hold, kind: reserve, args: {cart: c33}}]
      - [{op: hold, kind: reserve, args: {cart: c34}}]
      - [{op: hold, kind: reserve, args: {cart: c35}}]
      - [{op: hold, kind: reserve, args: {cart: c36}}]
      - [{op: hold, kind: reserve, args: {cart: c37}}]
      - [{op: hold, kind: reserve, args: {cart: c38}}]
      - [{op: hold, kind: reserve, args: {cart: c39}}]
      - [{op: hold, kind: reserve, args: {cart: c40}}]
      - [{op: hold, kind: reserve, args: {cart: c41}}]
      - [{op: hold, kind: reserve, args: {cart: c42}}]
      - [{op: hold, kind: reserve, args: {cart: c43}}]
      - [{op: hold, kind: reserve, args: {cart: c44}}]
      - [{op: hold, kind: reserve, args: {cart: c45}}]
      - [{op: hold, kind: reserve, args: {cart: c46}}]
      - [{op: hold, kind: reserve, args: {cart: c47}}]
      - [{op: hold, kind: reserve, args: {cart: c48}}]
      - [{op: hold, kind: reserve, args: {cart: c49}}]
      - [{op: hold, kind: reserve, args: {cart: c50}}]
      - [{op: hold, kind: reserve, args: {cart: c51}}]
      - [{op: hold, kind: reserve, args: {cart: c52}}]
      - [{op: hold, kind: reserve, args: {cart: c53}}]
      - [{op: hold, kind: reserve, args: {cart: c54}}]
      - [{op: hold, kind: reserve, args: {cart: c55}}]
      - [{op: hold, kind: reserve, args: {cart: c56}}]
      - [{op: hold, kind: reserve, args: {cart: c57}}]
      - [{op: hold, kind: reserve, args: {cart: c58}}]
      - [{op: hold, kind: reserve, args: {cart: c59}}]
      - [{op: hold, kind: reserve, args: {cart: c60}}]
      - [{op: hold, kind: reserve, args: {cart: c61}}]
      - [{op: hold, kind: reserve, args: {cart: c62}}]
      - [{op: hold, kind: reserve, args: {cart: c63}}]
      - [{op: hold, kind: reserve, args: {cart: c64}}]

expect:
  - {account: shelf, args: [], held_out: 10}
