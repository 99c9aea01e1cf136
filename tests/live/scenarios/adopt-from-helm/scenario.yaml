about: Argo CD takes over a release that Helm installed, and a former hook then changes.
expected-failure: the live object keeps helm.sh/hook, so the change never shows
routes: []
steps:
  - helm-install: v1.yaml
    expect: Succeeded
  - sync: v1.yaml
    expect: Succeeded
  - auto-sync: v2.yaml
    show: [ConfigMap/settings .data.k]
    expect: Succeeded, ConfigMap/settings has 2
