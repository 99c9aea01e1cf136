about: A pre-install task uses an ordinary ServiceAccount.
proves: late-need
steps:
  - sync: v1.yaml
    expect: run migrate, Succeeded
    helm: Hangs
    says: {alone: waiting for completion of hook batch/Job/migrate}
    alone: Hangs OutOfSync Missing
