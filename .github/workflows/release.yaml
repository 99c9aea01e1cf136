name: release
on:
  push:
    tags: ["v*"]
permissions:
  contents: read
jobs:
  test:
    uses: ./.github/workflows/ci.yaml
  dist:
    needs: test
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - uses: actions/checkout@v4
      - run: config/packaging/install-debian-packages make && make deps deps-arm64 && make dist
      - uses: actions/upload-artifact@v4
        with: {name: dist, path: build/dist}
  # The image of the wrapper and the plugin. It goes to the registry in the variable IMAGE_REGISTRY.
  image:
    needs: test
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      # The manifests ask for the image by the version alone, without the tag's "v".
      - id: version
        run: |
          grep -qF "HOOK2WAVE_VERSION \"${GITHUB_REF_NAME#v}\"" include/cli/version.h ||
            { echo "$GITHUB_REF_NAME is not the version in include/cli/version.h" >&2; exit 1; }
          echo "version=${GITHUB_REF_NAME#v}" >>"$GITHUB_OUTPUT"
      - uses: docker/setup-qemu-action@v3
      - uses: docker/setup-buildx-action@v3
      - uses: docker/login-action@v3
        if: vars.IMAGE_REGISTRY != ''
        with:
          registry: ${{ vars.IMAGE_REGISTRY }}
          username: ${{ secrets.IMAGE_USER }}
          password: ${{ secrets.IMAGE_PASSWORD }}
      - uses: docker/build-push-action@v6
        with:
          context: .
          file: config/cmp/Dockerfile
          platforms: linux/amd64,linux/arm64
          push: ${{ vars.IMAGE_REGISTRY != '' }}
          tags: ${{ vars.IMAGE_REGISTRY || 'local' }}/hook2wave-cmp:${{ steps.version.outputs.version }}
  release:
    needs: [dist, image]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with: {name: dist, path: dist}
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes dist/*
        env:
          GH_TOKEN: ${{ github.token }}
