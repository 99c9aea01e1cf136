about: Unset values leave nulls and zeros in hooks. The app stays Synced, and a later value arrives.
proves: dropped-field
modes: [client-side, server-side]
helm: false
steps:
  - sync: v1.yaml
    expect: Succeeded
  - refresh:
  - sync: v2.yaml
    show: [ConfigMap/storage .data.endpoint, Secret/login .data.region]
    expect: Succeeded, ConfigMap/storage has north, Secret/login has bm9ydGg=
