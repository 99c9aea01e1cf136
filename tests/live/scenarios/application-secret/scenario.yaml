about: Each render makes new passwords. With the written Application, the first ones stay.
helm: false
steps:
  - application: [v1.yaml, v2.yaml]
  - sync: v1.yaml
    expect: Succeeded
  - sync: v2.yaml
    show: [Secret/encoded .data.password, Secret/plain .data.password]
    expect: Succeeded, Secret/encoded has Zmlyc3Q=, Secret/plain has Zmlyc3Q=
    alone: Succeeded, Secret/encoded has c2Vjb25k, Secret/plain has c2Vjb25k
