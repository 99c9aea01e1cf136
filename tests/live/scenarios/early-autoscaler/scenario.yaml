about: A pre hook is an autoscaler, which fails without its target.
proves: early-health
steps:
  - sync: v1.yaml
    expect: run check, Succeeded
    alone: run check, Failed OutOfSync Missing
