#!/bin/sh
# A real program under Heddle's crash protocol. Usage: checkout.sh naive|at-most-once
set -eu
cd "$HEDDLE_STATE"

# Heddle answers the line, or kills the program.
announce() {
  echo "@heddle $1 $2"
  read -r _
}

store() {
  [ -e "$1" ] || { announce write "$1" && : >"$1"; }
}

store plan
if [ ! -e result ]; then
  if [ "$1" = at-most-once ]; then
    if [ -e marker ]; then
      echo "@heddle halt the charge may or may not have been made"
      exit 0
    fi
    store marker
  fi
  announce effect charge
  echo "attempt $HEDDLE_ATTEMPT" >>charges
  store result
fi
store reply
[ "$1" = naive ] || store completion
