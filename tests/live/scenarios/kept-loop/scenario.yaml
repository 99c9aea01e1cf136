about: A version stops rendering a hook Secret that Helm keeps.
steps:
  - sync: v1.yaml
    expect: run migrate, Succeeded
  - sync: v2.yaml
    show: [Secret/root-key]
    expect: run migrate, Succeeded, Secret/root-key is
