#!/usr/bin/env bash
# Draws the goldens afresh, on lavapipe. Run it only for a change that is meant to alter them, and look at the result.
set -euo pipefail
cd "$(dirname "$0")"

# Arguments: a scene, and more options for it.
draw() {
  for raster in compute hardware; do
    ../../dev run capture "$@" --raster "$raster" --size 256x144 --frames 60 --device llvmpipe -o "$1-$raster.png"
  done
}

for scene in pbr-sweep orrery texture-wall far-coplanar uv-grid minification normal-tangent; do
  draw "$scene"
done
for scene in town town-night; do
  draw "$scene" --crowd on --shadows on
done
