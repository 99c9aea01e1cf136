about: A custom resource has a generated token in a list. With the written Application, a new image arrives.
through: [wrapper]
helm: false
kinds: [example.com/v1/Widget]
steps:
  - application: [v1.yaml, v1.yaml]
  - sync: v1.yaml
    expect: Succeeded
  - sync: v2.yaml
    show: ["Widget/w .spec.backends[0].image"]
    expect: Succeeded, Widget/w has example.com/app:2
