# Add to .gitlab-ci.yml. Commit the tarball from `make dist` as ci/hook2wave.tar.gz.
patches:
  image: alpine:3.22
  script:
    - apk add --no-cache helm
    - tar -xzf ci/hook2wave.tar.gz -C /usr/local --strip-components=1
    - apps/shop/patches.sh --check
