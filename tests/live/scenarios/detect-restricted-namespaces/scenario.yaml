about: Tasks are in two namespaces, which both enforce restricted Pod Security.
args: [--operation, detect, --release, rel]
proves: held-task
namespaces: [demo-ops]
labels: {pod-security.kubernetes.io/enforce: restricted}
steps:
  - sync: v1.yaml
    expect: run mint, Succeeded
    alone: run mint, run warm, Succeeded
  - sync: v1.yaml
    expect: run warm, Succeeded
    alone: run mint, run warm, Succeeded
