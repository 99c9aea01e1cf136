about: spec.source.helm.namespace is not the destination. One Job names that namespace, and one names none.
args: [--operation, detect, --release, rel]
modes: [client-side, server-side]
through: [wrapper]
helm: false
namespaces: [demo-other]
application: {helm: {namespace: demo-other}}
steps:
  - sync: v1.yaml
    expect: run *mint, run seed, Succeeded
  - sync: v1.yaml
    expect: Succeeded
    alone: run *mint, run seed, Succeeded
