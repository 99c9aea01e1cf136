#!/bin/sh
# Writes the report for comment.sh and to the job's summary, and exits as the audit does.
set -eu
report=$RUNNER_TEMP/hook2wave.md
echo "The audit could not be made. The job's log says why." >"$report"

# A pull request is checked out as its merge into the branch that it is for.
if [ -z "$BASE" ] && ! git rev-parse --quiet --verify HEAD^2 >/dev/null; then
	echo 'HEAD is no merge whose parents are here. Give actions/checkout "fetch-depth: 2", or give this action a base.' >&2
	exit 2
fi

set --
while read -r argument; do
	[ -z "$argument" ] || set -- "$@" "$argument"
done <<END
$ARGUMENTS
END

status=0
hook2wave audit --base "${BASE:-HEAD^1}" -o markdown --repo . "$@" >"$report.new" || status=$?
[ ! -s "$report.new" ] || mv "$report.new" "$report"
cat "$report" >>"$GITHUB_STEP_SUMMARY"
exit "$status"
