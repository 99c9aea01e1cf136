# kustomize build --enable-alpha-plugins --enable-exec --load-restrictor LoadRestrictionsNone
resources: [../demo/input.yaml]
transformers: [hook2wave.yaml]
