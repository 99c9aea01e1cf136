# With no shell, kubectl cannot act on what it reads, but it can fail on it. So each try swaps the
# two answers in the defaults, and then fails unless the one for "upgrade" is right.
#
# The defaults outlast a failed sync. What is newer than they are comes from an install that is
# being tried again, unless they have seen a second version and so have a sixth key.
apiVersion: batch/v1
kind: Job
metadata:
  name: <name>
  namespace: <namespace>
  annotations:
    hook2wave/role: probe
    argocd.argoproj.io/sync-wave: <wave>
    argocd.argoproj.io/hook: <phase>
    argocd.argoproj.io/hook-delete-policy: BeforeHookCreation,HookSucceeded
spec:
  activeDeadlineSeconds: 180
  backoffLimit: 2
  template:
    <pod>
      initContainers:
        - name: assume
          <container>
          args:
            - patch
            - configmap
            - <account>
            - --type=json
            - --patch
            - |-
              - {op: move, from: /data/upgrade, path: /data/swapped}
              - {op: move, from: /data/otherwise, path: /data/upgrade}
              - {op: move, from: /data/swapped, path: /data/otherwise}
              - {op: add, path: /data/seen_<version>, value: ""}
      containers:
        - name: verify
          <container>
          args:
            - get
            - --filename=/probe/objects
            - --ignore-not-found
            - --output=go-template
            - --template
            - |-
              {{$defaults := .}}{{with .items}}{{$defaults = index . 0}}{{end}}
              {{- $runs := false}}
              {{- range $at, $object := .items}}
              {{- $isOlder := lt $object.metadata.creationTimestamp $defaults.metadata.creationTimestamp}}
              {{- if and $at (or $isOlder (gt (len $defaults.data) 5))}}{{$runs = true}}{{end}}
              {{- end}}
              {{- if $runs}}The app is running.{{else}}The app is new.{{end}}
              {{if ne $runs (eq $defaults.data.upgrade `{"spec":{"parallelism":1}}`)}}
              {{- template "This try assumed the opposite. The next try will succeed."}}
              {{- end}}
          volumeMounts: [{name: defaults, mountPath: /probe}]
      volumes: [{name: defaults, configMap: {name: <account>}}]
