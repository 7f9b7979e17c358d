# check-then-act.yml, mended. The account has a bound,
# so the check and the act are one step, and the late
# withdrawal is refused. All 6 orders pass.
apiVersion: heddle/v1
kind: Scenario
name: the book checks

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
                with: {account: guarded, args: [ana]}
                capture: {atm_saw: .available}
              - run: book.do
                desc: atm withdraws
                when: ${.outputs.atm_saw >= 8000}
                with:
                  kind: withdraw_if_enough
                  args: {slip: atm, owner: ana, amount: 8000}
            - - run: book.balance
                desc: app looks
                with: {account: guarded, args: [ana]}
                capture: {app_saw: .available}
              - run: book.do
                desc: app withdraws
                when: ${.outputs.app_saw >= 8000}
                with:
                  kind: withdraw_if_enough
                  args: {slip: app, owner: ana, amount: 8000}

verify:
  - run: book.balance
    with: {account: guarded, args: [ana]}
    capture: {left: .posted}
  - run: assert
    desc: not overdrawn
    with: {of: "${.outputs.left}", gte: 0}
