#!/bin/sh
# usage: patches.sh [--check]
# Writes the Component beside this script from the chart that kustomization.yaml inflates.
set -eu
cd "$(dirname "$0")"
render=$(helm template shop ../chart --namespace shop)
printf '%s\n' "$render" | hook2wave patches --namespace shop --output-dir hook2wave "$@"
