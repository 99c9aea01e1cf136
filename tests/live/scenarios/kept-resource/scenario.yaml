about: A version stops rendering a Secret that Helm keeps.
proves: kept-resource
steps:
  - sync: v1.yaml
    expect: Succeeded
  - sync: v2.yaml
    expect: Succeeded
    alone: delete Secret/root-key, Succeeded
