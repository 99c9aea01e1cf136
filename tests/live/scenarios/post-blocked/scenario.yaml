about: A LoadBalancer never gets an address, and a post task waits behind it.
expected-failure: Argo CD waits for the address, and nothing shows that the task can do without
limit: post-blocked
unready: [Service/web]
steps:
  - sync: v1.yaml
    expect: run seed, Succeeded Synced Progressing
    instead: Hangs Synced Progressing
    alone: Hangs Synced Progressing
