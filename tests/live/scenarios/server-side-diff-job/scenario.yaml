about: An ordinary Job with a TTL changes, and the Application has server-side apply.
modes: [server-side]
helm: false
steps:
  - application: [v1.yaml, v1.yaml]
  - sync: v1.yaml
    expect: run setup, Succeeded
  - auto-sync: v2.yaml
    expect: run setup, Succeeded
    says:
      alone: ["ComparisonError: Failed to compare desired state to live state", serverSideDiff error]
    alone: Idle Unknown Healthy
