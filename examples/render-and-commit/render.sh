#!/bin/bash
# usage: render.sh [--diff] RELEASE NAMESPACE CHART FOLDER [HELM_FLAG...] [-- HOOK2WAVE_FLAG...]
# Renders a chart into FOLDER, and commits it if anything changed. Pushing is the caller's.
# With --diff it only prints what the sync would do, as Markdown, and exits 1 on a danger.
# It commits no new data of a Secret, and removes nothing that holds data, unless --allow-secrets or
# --allow-prune follows "--".
set -euo pipefail

only_diff=false
[ "${1-}" != --diff ] || { only_diff=true && shift; }
if [ $# -lt 4 ]; then
	sed -n 's/^# usage/usage/p' "$0" >&2
	exit 2
fi
release=$1 namespace=$2 chart=$3 folder=$4
shift 4

helm=(helm template "$release" "$chart" --namespace "$namespace" --include-crds)
while [ $# -gt 0 ] && [ "$1" != -- ]; do
	helm+=("$1")
	shift
done
flags=(--release "$release" --namespace "$namespace" "${@:2}")
[ ! -e "$chart/.hook2wave.yaml" ] || export HOOK2WAVE_CONFIG=$chart/.hook2wave.yaml

# Not a pipe: if Helm fails halfway, hook2wave must not see the half.
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
"${helm[@]}" >"$work/first.yaml" || exit 2

if $only_diff; then
	[ -d "$folder" ] || folder=/dev/null
	hook2wave diff "${flags[@]}" --output markdown "$folder" "$work/first.yaml"
	exit
fi

# A second render shows which values the chart generates.
"${helm[@]}" >"$work/second.yaml" || exit 2
hook2wave "${flags[@]}" --second-render "$work/second.yaml" --output-dir "$folder" "$work/first.yaml"

git add --all -- "$folder"
if git diff --cached --quiet -- "$folder"; then
	echo "$release is up to date"
else
	git commit --message "Render $release" -- "$folder"
fi
