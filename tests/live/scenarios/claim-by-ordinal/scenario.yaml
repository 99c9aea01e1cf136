about: A hook claim is named so that one replica of a StatefulSet adopts it.
proves: early-claim
steps:
  - sync: v1.yaml
    expect: Succeeded
    alone: Hangs OutOfSync Missing
