# From the repository's root:
#   docker build -f config/cmp/Dockerfile -t registry.example.com/hook2wave-cmp:0.2.0 .
# Name the version of Argo CD that you run. The plugin then has the same Helm, and your nodes have
# most of this image already.
ARG ARGOCD_IMAGE=quay.io/argoproj/argocd:v3.6.2

FROM debian:bookworm-slim AS build
RUN apt-get update && apt-get install -y --no-install-recommends gcc libc6-dev libfyaml-dev make pkg-config
COPY . /src
RUN make -C /src -j"$(nproc)" BUILD=/build LDFLAGS='-static -s' EXTRA_FLAGS=-flto=auto

FROM ${ARGOCD_IMAGE}
COPY --from=build /build/hook2wave /usr/local/bin/hook2wave
COPY config/cmp/plugin.yaml /home/argocd/cmp-server/config/plugin.yaml
# /tmp is the one folder that the sidecar can write to.
ENV HELM_CACHE_HOME=/tmp/helm/cache HELM_CONFIG_HOME=/tmp/helm/config HELM_DATA_HOME=/tmp/helm/data
# Argo CD mounts its server here.
ENTRYPOINT ["/var/run/argocd/argocd-cmp-server"]
