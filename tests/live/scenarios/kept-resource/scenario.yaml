about: A version stops rendering a Secret that Helm keeps.
expected-failure: the Secret is never pruned, so self-heal tries again and again
proves: kept-resource
steps:
  - sync: v1.yaml
    expect: Succeeded
  - sync: v2.yaml
    expect: Succeeded
    instead: Loops OutOfSync Healthy
