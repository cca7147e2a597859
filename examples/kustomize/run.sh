#!/bin/sh
# Runs Kustomize on the rendered chart. The argument is a folder whose kustomization.yaml lists
# rendered.yaml as a resource. The work is done in a copy, so that the folder stays as it is.
set -eu
overlay=${1:-$HELM_PLUGIN_DIR/overlay}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp -R "$overlay/." "$work"
cat > "$work/rendered.yaml"
kustomize build "$work"
