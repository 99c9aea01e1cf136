about: An immutable hook ConfigMap changes, and the Application has server-side apply.
modes: [server-side]
watch: [recreate ConfigMap/*]
steps:
  - application: [v1.yaml, v1.yaml]
  - sync: v1.yaml
    expect: Succeeded
  - auto-sync: v2.yaml
    expect: recreate ConfigMap/settings, Succeeded
