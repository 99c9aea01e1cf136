about: A pre-install task reads the Secret that an operator makes from an ordinary Cluster.
proves: late-need
routes: [alone]
kinds: [postgresql.cnpg.io/v1/Cluster]
steps:
  - sync: v1.yaml
    expect: run migrate, Succeeded
    alone: Hangs
