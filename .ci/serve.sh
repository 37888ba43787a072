# shellcheck shell=bash
# serve BINARY [FLAG...] starts the service on a free loopback port until the script ends, and sets `url`.
serve() {
  log=$(mktemp)
  "$@" --listen 127.0.0.1:0 2>"$log" &
  service=$!
  trap 'kill "$service"; rm "$log"' EXIT
  # shellcheck disable=SC2034 # The caller reads it.
  until url=$(grep -m1 -o 'http://[0-9.:]*' "$log"); do
    kill -0 "$service"
    sleep 0.1
  done
}
