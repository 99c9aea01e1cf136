ignore:
  - finding: pruned-hook
