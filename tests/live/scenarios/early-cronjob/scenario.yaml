about: A hook CronJob's last run has failed, which makes it Degraded.
proves: early-health
steps:
  - sync: v1.yaml
    expect: Succeeded
  - kubectl:
      - patch
      - cronjob/renew
      - --subresource=status
      - --patch
      - '{"status": {"lastSuccessfulTime": "2020-01-01T00:00:00Z", "lastScheduleTime": "2020-01-02T00:00:00Z"}}'
    expect: Idle Synced Degraded
    alone: Idle
  - sync: v1.yaml
    expect: Succeeded Synced Degraded
    alone: Succeeded
