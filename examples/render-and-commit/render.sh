#!/bin/sh
# usage: render.sh [--diff] APPLICATION FOLDER [HOOK2WAVE_FLAG...]
# Renders an Application's chart from this checkout into FOLDER, and commits it if anything changed.
# Pushing is the caller's. KUBE_VERSION and KUBE_API_VERSIONS stand for the cluster's.
# With --diff it only prints what the sync would do, as Markdown, and exits 1 on a danger.
# It commits no new data of a Secret, and removes nothing that holds data, unless you pass
# --allow-secrets or --allow-prune.
set -eu

only_diff=false
[ "${1-}" != --diff ] || { only_diff=true && shift; }
if [ $# -lt 2 ]; then
	sed -n 's/^# usage/usage/p' "$0" >&2
	exit 2
fi
application=$1 folder=$2
shift 2

if $only_diff; then
	[ -d "$folder" ] || folder=/dev/null
	exec hook2wave diff --app "$application" --repo . --as-is --output markdown "$@" "$folder"
fi

hook2wave --app "$application" --repo . --output-dir "$folder" "$@"

git add --all -- "$folder"
if git diff --cached --quiet -- "$folder"; then
	echo "$folder is up to date"
else
	git commit --message "Render $folder" -- "$folder"
fi
