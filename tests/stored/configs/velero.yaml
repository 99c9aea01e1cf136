# Schedules are protected with no config. This Argo CD tracks by a label of its
# own, so the Backups must not inherit that one either.
trackingLabels: [example.com/app]
