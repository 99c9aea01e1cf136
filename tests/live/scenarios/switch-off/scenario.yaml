about: An app opts out of the wrapper again.
expected-failure: the Secret that had become a tracked resource is pruned
through: [wrapper]
helm: false
watch: [recreate Secret/*]
steps:
  - sync: v1.yaml
    expect: Succeeded
  - parameters: {hook2wave.enabled: "false"}
    show: [Secret/admin]
    expect: "* Synced Healthy, Secret/admin is"
    instead: recreate Secret/admin, Succeeded, Secret/admin is or delete Secret/admin, Succeeded, Secret/admin gone
