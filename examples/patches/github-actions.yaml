# Copy to .github/workflows/patches.yaml. The runner has Helm.
# Commit the tarball from `make dist` as ci/hook2wave.tar.gz.
name: patches
on: [pull_request]
permissions: {contents: read}
jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: sudo tar -xzf ci/hook2wave.tar.gz -C /usr/local --strip-components=1
      - run: apps/shop/patches.sh --check
