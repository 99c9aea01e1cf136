name: release
on:
  push:
    tags: ["v*"]
permissions:
  contents: read
jobs:
  dist:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - uses: actions/checkout@v4
      - run: config/packaging/install-debian-packages make && make deps deps-arm64 && make dist
      - uses: actions/upload-artifact@v4
        with: {name: dist, path: build/dist}
  release:
    needs: dist
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with: {name: dist, path: dist}
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes dist/*
        env:
          GH_TOKEN: ${{ github.token }}
