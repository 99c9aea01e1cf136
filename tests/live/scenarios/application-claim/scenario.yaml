about: A claim template has the chart's version. With the written Application, an upgrade goes through.
helm: false
steps:
  - application: [v1.yaml, v1.yaml]
  - sync: v1.yaml
    expect: Succeeded
  - sync: v2.yaml
    show: ["StatefulSet/db .spec.template.spec.containers[0].image"]
    expect: Succeeded, StatefulSet/db has example.com/db:2
    alone: Failed OutOfSync Healthy, StatefulSet/db has example.com/db:1
    server-side:
      alone: Error Unknown Healthy, StatefulSet/db has example.com/db:1
