apiVersion: argoproj.io/v1alpha1
kind: ConfigManagementPlugin
metadata:
  name: hook2wave
spec:
  generate:
    command: [hook2wave, cmp, generate]
  parameters:
    static:
      - name: release-name
        title: Release name
        tooltip: The Application's name if left out
      - name: namespace
        title: Namespace
        tooltip: For the chart's templates, in place of the destination's
      - name: values-files
        title: Values files
        tooltip: Files or globs, relative to the chart; later ones win
        collectionType: array
      - name: ignore-missing-value-files
        title: Ignore missing values files
        tooltip: true passes over those that do not exist
        itemType: boolean
      - name: values
        title: Values
        tooltip: Inline YAML, applied after the files
      - name: helm-parameters
        title: Helm parameters
        tooltip: As --set
        collectionType: map
      - name: helm-string-parameters
        title: Helm string parameters
        tooltip: As --set-string
        collectionType: map
      - name: helm-file-parameters
        title: Helm file parameters
        tooltip: As --set-file, inside the repository
        collectionType: map
      - name: kube-version
        title: Kubernetes version
        tooltip: In place of the cluster's
      - name: api-versions
        title: API versions
        tooltip: In place of the cluster's
        collectionType: array
      - name: skip-crds
        title: Skip CRDs
        tooltip: true leaves out the chart's crds folder
        itemType: boolean
      - name: skip-schema-validation
        title: Skip schema validation
        tooltip: true disregards values.schema.json
        itemType: boolean
      - name: skip-tests
        title: Skip tests
        tooltip: true leaves out test hooks
        itemType: boolean
      - name: allow-empty
        title: Allow an empty chart
        tooltip: true accepts a render without resources
        itemType: boolean
      - name: config
        title: hook2wave config
        tooltip: A file inside the repository, in place of .hook2wave.yaml
      - name: inline-config
        title: Inline hook2wave config
        tooltip: YAML, applied after the config file
      - name: operation
        title: Operation
        tooltip: auto, any, install, upgrade or detect
      - name: strict
        title: Strict
        tooltip: true fails the render on a warning, so that it shows here
        itemType: boolean
      - name: ignored-keys
        title: Ignored keys of hook Secrets
        tooltip: As "hook2wave application" writes it, beside ignoreDifferences
