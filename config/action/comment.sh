#!/bin/sh
# Keeps one comment on the pull request for this job, and replaces its text on each push.
set -eu
MARKER="<!-- hook2wave $GITHUB_JOB -->"
export MARKER
body=$RUNNER_TEMP/hook2wave-comment.md
issues=repos/$GITHUB_REPOSITORY/issues
echo "$MARKER" | cat - "$RUNNER_TEMP/hook2wave.md" >"$body"

ids=$(gh api --paginate "$issues/$NUMBER/comments" \
	--jq '.[] | select(.body | startswith(env.MARKER)) | .id')
if [ -n "$ids" ]; then
	gh api --silent --method PATCH "$issues/comments/$(echo "$ids" | head -n 1)" --field "body=@$body"
else
	gh api --silent --method POST "$issues/$NUMBER/comments" --field "body=@$body"
fi
