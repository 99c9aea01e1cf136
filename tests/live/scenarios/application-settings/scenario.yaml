about: One key is generated. It stays, while a changed setting and a key that a later version adds arrive.
modes: [client-side, server-side]
helm: false
steps:
  - application: [v1.yaml, v1-again.yaml]
  - sync: v1.yaml
    expect: Succeeded
  - auto-sync: v1-again.yaml
    alone: Succeeded
  - auto-sync: v2.yaml
    show: ["Secret/encoded .data['key','level','added']", "Secret/plain .data['key','level','added']", "ConfigMap/settings .data['key','level','added']"]
    expect: Succeeded, Secret/encoded has Zmlyc3Q= ZGVidWc= bmV3, Secret/plain has Zmlyc3Q= ZGVidWc= bmV3, ConfigMap/settings has first debug new
    alone: Succeeded, Secret/encoded has dGhpcmQ= ZGVidWc= bmV3, Secret/plain has dGhpcmQ= ZGVidWc= bmV3, ConfigMap/settings has third debug new
