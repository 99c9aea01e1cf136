about: At an upgrade the chart copies its Secret with lookup, which finds nothing under Argo CD.
through: [wrapper, plugin]
modes: [client-side, server-side]
helm: false
steps:
  - sync: v1.yaml
    expect: Succeeded
  - auto-sync: v2.yaml
    args: [--operation, upgrade]
    show: [Secret/login .data.password]
    says: {wrapper: "[emptied-value]", plugin: "[emptied-value]"}
    expect: Idle Unknown Healthy, Secret/login has Zmlyc3Q=
    alone: Succeeded, Secret/login has Zmlyc3Q=
