about: A claim template has the chart's version. With the written Application, an upgrade goes through.
expected-failure: the ignored labels leave the template's apiVersion and kind to differ
helm: false
steps:
  - application: [v1.yaml, v1.yaml]
  - sync: v1.yaml
    expect: Succeeded
  - sync: v2.yaml
    show: ["StatefulSet/db .spec.template.spec.containers[0].image"]
    expect: Succeeded, StatefulSet/db has example.com/db:2
    instead: Loops OutOfSync Healthy, StatefulSet/db has example.com/db:2
    alone: Failed OutOfSync Healthy, StatefulSet/db has example.com/db:1
    server-side:
      instead: Error Unknown Healthy, StatefulSet/db has example.com/db:1
      alone: Error Unknown Healthy, StatefulSet/db has example.com/db:1
