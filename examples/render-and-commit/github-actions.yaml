# Copy to .github/workflows/render.yaml, and render.sh to ci/render.sh.
# The runner has Helm. Commit the tarball from `make dist` as ci/hook2wave.tar.gz.
# The job fails if the chart renders a Secret's data, which would be committed.
# Set KUBE_VERSION and KUBE_API_VERSIONS to the cluster's: see docs/routes.md.
name: render
on:
  push:
    branches: [main]
    paths: ["charts/**", "render/**", .hook2wave.yaml]
  pull_request:
    paths: ["charts/**", "render/**", .hook2wave.yaml]
jobs:
  review:
    if: github.event_name == 'pull_request'
    runs-on: ubuntu-latest
    permissions: {contents: read, pull-requests: write}
    env:
      GH_TOKEN: ${{ github.token }}
      NUMBER: ${{ github.event.number }}
    steps:
      - uses: actions/checkout@v4
      - run: sudo tar -xzf ci/hook2wave.tar.gz -C /usr/local --strip-components=1
      # A danger is for the reviewer to weigh, so only a failure stops the job.
      - run: ci/render.sh --diff render/shop.yaml rendered/shop >diff.md || [ $? -eq 1 ]
      - run: gh pr comment "$NUMBER" --body-file diff.md
  render:
    if: github.event_name == 'push'
    permissions: {contents: write}
    concurrency: render
    runs-on: ubuntu-latest
    env:
      GIT_AUTHOR_NAME: render
      GIT_AUTHOR_EMAIL: render@example.com
      GIT_COMMITTER_NAME: render
      GIT_COMMITTER_EMAIL: render@example.com
    steps:
      - uses: actions/checkout@v4
      - run: sudo tar -xzf ci/hook2wave.tar.gz -C /usr/local --strip-components=1
      - run: ci/render.sh render/shop.yaml rendered/shop
      - run: git push
