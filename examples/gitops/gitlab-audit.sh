#!/bin/sh
# usage: gitlab-audit.sh [FLAG...] PATH...
# Comments on the merge request with what it does to each app, and exits as the audit does.
set -eu
report=$(mktemp)
trap 'rm -f "$report"' EXIT

# A pipeline for merged results has the target's newest commit too.
base=${CI_MERGE_REQUEST_TARGET_BRANCH_SHA:-$CI_MERGE_REQUEST_DIFF_BASE_SHA}
status=0
env -u REVIEW_TOKEN hook2wave audit --base "$base" -o markdown --repo . "$@" >"$report" || status=$?
cat "$report"
if [ -s "$report" ] && [ -n "${REVIEW_TOKEN:-}" ]; then
	curl --fail --silent --show-error --output /dev/null --header "PRIVATE-TOKEN: $REVIEW_TOKEN" \
		--data-urlencode "body@$report" \
		"$CI_API_V4_URL/projects/$CI_PROJECT_ID/merge_requests/$CI_MERGE_REQUEST_IID/notes"
fi
exit "$status"
