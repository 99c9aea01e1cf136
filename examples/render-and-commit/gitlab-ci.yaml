# Add to .gitlab-ci.yml, and copy render.sh to ci/render.sh. Commit the tarball from
# `make dist` as ci/hook2wave.tar.gz, and let job tokens push to the repository.
# REVIEW_TOKEN is a masked variable with a project token that may comment.
# The job fails if the chart renders a Secret's data, which would be committed.
# Set KUBE_VERSION and KUBE_API_VERSIONS to the cluster's: see docs/routes.md.
review:
  image: alpine:3.22
  rules:
    - if: $CI_MERGE_REQUEST_IID
      changes: ["charts/**/*", "render/**/*", .hook2wave.yaml]
  script:
    - apk add --no-cache curl helm
    - tar -xzf ci/hook2wave.tar.gz -C /usr/local --strip-components=1
    # A danger is for the reviewer to weigh, so only a failure stops the job.
    - ci/render.sh --diff render/shop.yaml rendered/shop >diff.md || [ $? -eq 1 ]
    - >-
      curl --fail --header "PRIVATE-TOKEN: $REVIEW_TOKEN" --data-urlencode body@diff.md
      "$CI_API_V4_URL/projects/$CI_PROJECT_ID/merge_requests/$CI_MERGE_REQUEST_IID/notes"
render:
  image: alpine:3.22
  resource_group: render
  rules:
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
      changes: ["charts/**/*", "render/**/*", .hook2wave.yaml]
  variables:
    GIT_AUTHOR_NAME: render
    GIT_AUTHOR_EMAIL: render@example.com
    GIT_COMMITTER_NAME: render
    GIT_COMMITTER_EMAIL: render@example.com
  script:
    - apk add --no-cache git helm
    - tar -xzf ci/hook2wave.tar.gz -C /usr/local --strip-components=1
    - ci/render.sh render/shop.yaml rendered/shop
    - git push origin "HEAD:$CI_COMMIT_BRANCH"
