# A control: starts the demo shop before the experiment, and ends it afterwards.
state=${TMPDIR:-/tmp}/heddle-shop-$(id -u)-$TUMULT_CONFIG_PORT

case $TUMULT_CONTROL_EVENT in
  before_experiment)
    : >"$state.log"
    "$HEDDLE" demo shop --port "$TUMULT_CONFIG_PORT" >"$state.log" 2>&1 &
    echo $! >"$state.pid"
    until grep -q 'the shop is at' "$state.log"; do
      kill -0 $! 2>/dev/null || { rm "$state.pid"; cat "$state.log" >&2; exit 1; }
      sleep 0.1
    done
    ;;
  after_experiment)
    [ ! -f "$state.pid" ] || kill "$(cat "$state.pid")"
    rm -f "$state.pid" "$state.log"
    ;;
esac
