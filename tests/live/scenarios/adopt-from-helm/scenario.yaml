about: Argo CD takes over a release that Helm installed, and a former hook then changes.
proves: adopted-hook
helm: false
steps:
  - helm-install: v1.yaml
    expect: Succeeded
  - sync: v1.yaml
    expect: Succeeded
  - paste: adopted-hook v1.yaml
  - auto-sync: v2.yaml
    show: [ConfigMap/settings .data.k]
    expect: Succeeded, ConfigMap/settings has 2
    alone: Idle, ConfigMap/settings has 1
