# Stand-ins for the images that the tests would pull. The context is the folder of the test tools.
FROM debian:bookworm-slim AS pause
ENTRYPOINT ["sleep", "infinity"]

# No shell and no library, only the loader that this build of kubectl names.
FROM scratch AS kubectl
COPY --from=pause /lib64/ld-linux-x86-64.so.2 /lib64/
COPY main/bin/kubectl /bin/
ENTRYPOINT ["kubectl"]

# The user and the PATH are those of PostgreSQL's own image.
FROM debian:bookworm-slim AS postgres
RUN useradd --system --uid 999 --user-group postgres && apt-get update && \
    apt-get install -y --no-install-recommends postgresql-15
ENV PATH=/usr/bin:/bin:/usr/lib/postgresql/15/bin

# The user, the entry point and the paths are those of Argo CD's own image.
FROM debian:bookworm-slim AS argocd
RUN useradd --system --uid 999 --user-group --create-home argocd && apt-get update && \
    apt-get install -y --no-install-recommends ca-certificates git gpg gpg-agent tini && \
    ln -s argocd /usr/local/bin/argocd-repo-server
COPY live/argocd live/*-wrapper.sh main/bin/helm main/bin/kustomize /usr/local/bin/
USER 999
WORKDIR /home/argocd
ENTRYPOINT ["/usr/bin/tini", "--"]

FROM debian:bookworm-slim AS webhook
RUN apt-get update && apt-get install -y --no-install-recommends openssl
COPY live/webhook main/bin/kubectl /usr/local/bin/
