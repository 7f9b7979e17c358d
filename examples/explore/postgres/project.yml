# Needs a PostgreSQL server, where it makes and drops the
# table heddle_account. Name it in the environment or in
# a .env file here:
#   DATABASE_URL=postgres://user:password@localhost/test
apiVersion: heddle/v1
kind: Project
name: postgres

env:
  DATABASE_URL:

providers:
  sql:
    config:
      driver: postgres
      dsn: ${.env.DATABASE_URL}
