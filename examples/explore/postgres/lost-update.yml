# This scenario fails on purpose. It needs PostgreSQL:
# see project.yml. At READ COMMITTED, the default, both
# transactions can read 100, and the later write wins.
apiVersion: heddle/v1
kind: Scenario
name: a lost update

setup:
  - {run: sql.exec, with: drop table if exists heddle_account}
  - run: sql.exec
    with: create table heddle_account as select 100 as balance

method:
  - phase: two deposits
    steps:
      - run: parallel
        with:
          branches:
            - - {run: sql.exec, with: begin, desc: begin}
              - run: sql.query
                desc: read
                with: select balance from heddle_account
                capture: {first: ".[0].balance"}
              - run: sql.exec
                desc: add 10
                with:
                  sql: update heddle_account set balance = $1
                  args: ["${.outputs.first + 10}"]
              - {run: sql.exec, with: commit, desc: commit}
            - - {run: sql.exec, with: begin, desc: begin}
              - run: sql.query
                desc: read
                with: select balance from heddle_account
                capture: {second: ".[0].balance"}
              - run: sql.exec
                desc: add 20
                with:
                  sql: update heddle_account set balance = $1
                  args: ["${.outputs.second + 20}"]
              - {run: sql.exec, with: commit, desc: commit}

verify:
  - run: sql.query
    with: select balance from heddle_account
    capture: {total: ".[0].balance"}
  - run: assert
    desc: both deposits count
    with: {of: "${.outputs.total}", equals: 130}

teardown:
  - {run: sql.exec, with: drop table if exists heddle_account}
