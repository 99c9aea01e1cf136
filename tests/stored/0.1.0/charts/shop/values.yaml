# Kustomize wants this file.
