about: An Ingress never gets an address. Without detect, wave 0 would be the last.
args: [--operation, detect, --release, rel]
modes: [client-side, server-side]
unready: [Ingress/web]
helm: false
steps:
  - sync: v1.yaml
    expect: run mint, Succeeded Synced Progressing
  - sync: v2.yaml
    expect: run migrate, Succeeded Synced Progressing
    alone: run migrate, Hangs Synced Progressing # to Argo CD, migrate is a PostSync hook too
  - terminate:
    expect: Idle Synced Progressing
    alone: Failed Synced Progressing
  - delete:
    expect: Deleted
  - sync: v2.yaml
    expect: run migrate-post, Succeeded Synced Progressing
    alone: run migrate, Hangs Synced Progressing
