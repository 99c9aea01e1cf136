# Add to .gitlab-ci.yml, and copy gitlab-audit.sh to ci/. Commit the tarball from `make dist` as
# ci/hook2wave.tar.gz. REVIEW_TOKEN is a masked variable with a project token that may comment.
audit:
  image: alpine:3.22
  rules:
    - if: $CI_MERGE_REQUEST_IID
  variables:
    GIT_DEPTH: "0"
  script:
    - apk add --no-cache curl git helm kustomize
    - tar -xzf ci/hook2wave.tar.gz -C /usr/local --strip-components=1
    - ci/gitlab-audit.sh apps
