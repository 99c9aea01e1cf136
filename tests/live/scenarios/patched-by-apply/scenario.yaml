about: A Job fills in a hook with kubectl apply. The chart's other key stays, as it does under Helm.
does:
  finder: [[apply, --filename, filled.yaml]]
steps:
  - sync: v1.yaml
    show: [ConfigMap/endpoints .data.routes, ConfigMap/endpoints .data.site]
    expect: run finder, Succeeded, ConfigMap/endpoints has found, ConfigMap/endpoints has north
    alone: run finder, Succeeded, ConfigMap/endpoints has *, ConfigMap/endpoints has none # or it is gone
    server-side: {alone: "run finder, Succeeded, ConfigMap/endpoints has found, ConfigMap/endpoints has north"}
