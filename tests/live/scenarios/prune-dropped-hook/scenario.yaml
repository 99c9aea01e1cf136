about: >-
  A version drops a Namespace and a database that were hooks. The next drops a workload, from which a
  Job has to export, while those two are still left over in an early wave.
modes: [client-side, server-side]
proves: pruned-hook
helm: false
steps:
  - sync: v1.yaml
    expect: Succeeded
    alone: run export, Succeeded
  - sync: v2.yaml
    show: [Namespace/demo-data, Deployment/db]
    expect: run export, Succeeded, Namespace/demo-data is, Deployment/db is
  - sync: v3.yaml
    expect: run export, delete Deployment/cache, Succeeded
