about: A pre-upgrade Job refuses an upgrade while work is under way. It needs the release's CRD.
modes: [client-side]
needs: {none-busy: [CustomResourceDefinition/presses.print.demo.example.com]}
steps:
  - sync: v1.yaml
    expect: Succeeded
    alone: Hangs OutOfSync Missing
  - sync: v2.yaml
    fails: [none-busy]
    show: ["Deployment/press-operator ..image"]
    expect: fail none-busy, Failed OutOfSync Healthy, Deployment/press-operator has *:1
    alone: Hangs OutOfSync Missing, Deployment/press-operator has none
  - sync: v2.yaml
    show: ["Deployment/press-operator ..image"]
    expect: run none-busy, Succeeded, Deployment/press-operator has *:2
    alone: Hangs OutOfSync Missing, Deployment/press-operator has none
