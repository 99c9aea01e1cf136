about: A running app is given the marker before its first sync with detect.
args: [--operation, detect, --release, rel]
proves: adopted-app
helm: false
steps:
  - helm-install: v1.yaml
    expect: run mint, Succeeded
  - paste: adopted-app v1.yaml
  - sync: v1.yaml
    expect: run migrate, Succeeded
    alone: run mint, run migrate, Succeeded
