about: A pre-install task reads the Secret that an operator makes from an ordinary Cluster.
proves: late-need
helm: false
kinds: [postgresql.cnpg.io/v1/Cluster]
steps:
  - sync: v1.yaml
    expect: run migrate, Succeeded
    alone: Hangs OutOfSync Missing
