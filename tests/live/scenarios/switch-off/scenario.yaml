about: An app opts out of the wrapper again.
through: [wrapper]
helm: false
watch: [recreate Secret/*]
steps:
  - sync: v1.yaml
    expect: Succeeded
  - parameters: {hook2wave.enabled: "false"}
    show: [Secret/admin]
    expect: "* Synced Healthy, Secret/admin is"
  - sync: v1.yaml
    expect: recreate Secret/key, Succeeded
