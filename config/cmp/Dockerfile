# From the repository's root:
#   docker build -f config/cmp/Dockerfile -t registry.example.com/hook2wave-cmp:0.2.0 .
# Helm comes from Argo CD's own image. Name the version that you run.
ARG ARGOCD_IMAGE=quay.io/argoproj/argocd:v3.5.0
FROM ${ARGOCD_IMAGE} AS argocd

FROM debian:bookworm-slim AS build
RUN apt-get update && apt-get install -y --no-install-recommends gcc libc6-dev libfyaml-dev make pkg-config
COPY . /src
RUN make -C /src BUILD=/build LDFLAGS='-static -s' EXTRA_FLAGS=-flto=auto

FROM alpine:3.22
RUN apk add --no-cache ca-certificates
COPY --from=argocd /usr/local/bin/helm /usr/local/bin/helm
COPY --from=build /build/hook2wave /usr/local/bin/hook2wave
COPY config/cmp/plugin.yaml /home/argocd/cmp-server/config/plugin.yaml
# /tmp is the one folder that the sidecar can write to.
ENV HELM_CACHE_HOME=/tmp/helm/cache HELM_CONFIG_HOME=/tmp/helm/config HELM_DATA_HOME=/tmp/helm/data
USER 999
# Argo CD mounts its server here.
ENTRYPOINT ["/var/run/argocd/argocd-cmp-server"]
