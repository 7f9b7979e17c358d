# This scenario fails on purpose.
#
# The salary covers both bills, and the rent is
# retried at the end, so surely it gets paid? No:
# a refusal spends its key. Where the rent came too
# early, the retry gets the same refusal again.
#
# To mend it, retry under a new key (rent-2), and
# only after a refusal.
name: the rent is retried after payday
book: wallet
steps:
  - op: do
    kind: top_up
    args: {slip: savings, owner: ana, amount: 50000}

  - op: together
    callers:
      - - op: do
          kind: top_up
          args: {slip: salary, owner: ana, amount: 90000}
      - - &rent
          op: do
          kind: pay
          args: {bill: rent, owner: ana, amount: 45000}
      - - op: do
          kind: pay
          args: {bill: power, owner: ana, amount: 8000}

  - <<: *rent
    expect: [done, done_before]
