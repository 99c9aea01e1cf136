name: ci
on:
  push:
    branches: [main]
  pull_request:
  workflow_call:
permissions:
  contents: read
jobs:
  ci:
    runs-on: ubuntu-latest
    # The live suite makes namespaces of its own, and runs containers in them.
    container: {image: "debian:12", options: --privileged}
    timeout-minutes: 60
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends bzip2 ca-certificates curl git
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      - run: .ci/run
  macos:
    runs-on: macos-latest
    steps:
      - uses: actions/checkout@v4
      - run: brew install libfyaml cmocka pkgconf
      - run: python3 -m venv .venv && .venv/bin/pip install pyyaml jsonschema
      - run: make PYTHON=.venv/bin/python demo test-findings
