#!/bin/sh
# usage: audit.sh [FLAG...]
# Audits this repository. A server on loopback stands in for charts.example.com.
set -eu
cd "$(dirname "$0")"
work=$(mktemp -d)
helm package charts/ledger --destination "$work" >/dev/null
helm repo index "$work"

mkfifo "$work/said"
python3 -u -m http.server --bind 127.0.0.1 --directory "$work" 0 >"$work/said" 2>/dev/null &
server=$!
trap 'kill "$server"; rm -rf "$work"' EXIT
read -r _ _ _ _ _ port _ <"$work/said"

for app in apps/*.yaml; do
	echo ---
	sed "s|https://charts.example.com|http://127.0.0.1:$port|" "$app"
done | hook2wave audit --repo . "$@"
