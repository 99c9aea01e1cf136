# Copy to .github/workflows/audit.yaml, and config/action to ci/audit. The runner has Helm and
# Kustomize. Commit the tarball from `make dist` as ci/hook2wave.tar.gz.
name: audit
on: [pull_request]
permissions: {contents: read, pull-requests: write}
jobs:
  audit:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with: {fetch-depth: 2, persist-credentials: false}
      - run: sudo tar -xzf ci/hook2wave.tar.gz -C /usr/local --strip-components=1
      - uses: ./ci/audit
        with:
          arguments: apps
