about: Each version renames a ConfigMap, and the Ingress never gets an address.
unready: [Ingress/web]
steps:
  - sync: v1.yaml
    expect: run migrate, Succeeded Synced Progressing
  - sync: v2.yaml
    expect: run migrate, delete ConfigMap/env-v1, Succeeded Synced Progressing
  - sync: v3.yaml
    expect: run migrate, delete ConfigMap/env-v2, Succeeded Synced Progressing
