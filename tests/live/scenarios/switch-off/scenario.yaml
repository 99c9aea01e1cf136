about: An app opts out of the wrapper again.
through: [wrapper]
modes: [client-side, server-side]
helm: false
watch: [recreate Secret/*]
steps:
  - sync: v1.yaml
    expect: Succeeded
  - parameters: {hook2wave.enabled: "false"}
    show: [Secret/admin, ServiceAccount/shop]
    expect: "* Synced Healthy, Secret/admin is, ServiceAccount/shop is"
  - sync: v1.yaml
    expect: recreate Secret/key, Succeeded
