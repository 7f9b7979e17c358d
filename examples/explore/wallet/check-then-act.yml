# This scenario fails on purpose, in 4 orders of 6:
#   heddle explore check-then-act.yml
# Both look, both see enough, and both withdraw.
# A plain run passes or fails by luck.
apiVersion: heddle/v1
kind: Scenario
name: check, then act

providers:
  book: {config: {file: cash.book}}

setup:
  - run: book.do
    with: {kind: open, args: {owner: ana, amount: 10000}}

method:
  - phase: two withdrawals of 80.00
    steps:
      - run: parallel
        with:
          branches:
            - - run: book.balance
                desc: atm looks
                with: {account: unguarded, args: [ana]}
                capture: {atm_saw: .available}
              - run: book.do
                desc: atm withdraws
                when: ${.outputs.atm_saw >= 8000}
                with:
                  kind: withdraw
                  args: {slip: atm, owner: ana, amount: 8000}
            - - run: book.balance
                desc: app looks
                with: {account: unguarded, args: [ana]}
                capture: {app_saw: .available}
              - run: book.do
                desc: app withdraws
                when: ${.outputs.app_saw >= 8000}
                with:
                  kind: withdraw
                  args: {slip: app, owner: ana, amount: 8000}

verify:
  - run: book.balance
    with: {account: unguarded, args: [ana]}
    capture: {left: .posted}
  - run: assert
    desc: not overdrawn
    with: {of: "${.outputs.left}", gte: 0}
