about: A version stops rendering a hook Secret that Helm keeps.
expected-failure: the Secret is never pruned, so self-heal tries again and again
steps:
  - sync: v1.yaml
    expect: run migrate, Succeeded
  - sync: v2.yaml
    show: [Secret/root-key]
    expect: run migrate, Succeeded, Secret/root-key is
    instead: run migrate, Loops OutOfSync Healthy, Secret/root-key is
