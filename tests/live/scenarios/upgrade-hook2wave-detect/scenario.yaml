about: hook2wave is upgraded under an app with detect. 40c4f34.yaml is what that commit wrote, and is never renewed.
modes: [client-side, server-side]
args: [--operation, detect, --release, rel]
through: [plugin]
helm: false
watch: [recreate Secret/*, recreate ConfigMap/script, recreate PersistentVolumeClaim/*]
steps:
  - sync: v1.yaml
    recorded: 40c4f34.yaml
    expect: run mint, run migrate, run seed, Succeeded
    alone: Hangs OutOfSync Missing
  - upgrade-hook2wave:
    show: [ConfigMap/rel-hook2wave-installed]
    expect: delete ConfigMap/mint-done-*, Succeeded, ConfigMap/rel-hook2wave-installed is
    alone: Hangs OutOfSync Missing, ConfigMap/rel-hook2wave-installed gone
  - sync: v1.yaml
    expect: run migrate, Succeeded
    alone: Hangs OutOfSync Missing
  - sync: v1.yaml
    recorded: 40c4f34.yaml
    expect: run migrate, Succeeded
    alone: Hangs OutOfSync Missing
