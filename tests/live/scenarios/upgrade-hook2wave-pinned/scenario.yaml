about: >-
  Today's release leaves a hook as it is that 40c4f34 made a tracked resource. That commit wrote
  40c4f34.yaml under a rule for Prune=false, as the upgrade step asks.
through: [plugin]
helm: false
watch: [recreate StatefulSet/*]
steps:
  - sync: v1.yaml
    recorded: 40c4f34.yaml
    expect: run migrate, Succeeded
  - upgrade-hook2wave:
    show: [Service/db, StatefulSet/db]
    expect: "* * Healthy, Service/db is, StatefulSet/db is"
  - sync: v1.yaml
    expect: recreate StatefulSet/db, run migrate, Succeeded
