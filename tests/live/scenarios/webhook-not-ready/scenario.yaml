about: A fail-closed webhook gets its caBundle from a post-install task. Webhooks are off here, so the order is what counts.
proves: webhook-not-ready
kinds: [ops.example.com/v1/Alert]
watch: [create Alert/*]
steps:
  - sync: v1.yaml
    expect: run certs-patch, create Alert/disk, Succeeded
    alone: create Alert/disk, run certs-patch, Succeeded
    helm: create Alert/disk, run certs-patch, Succeeded
