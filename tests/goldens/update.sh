#!/usr/bin/env bash
# Draws the goldens afresh, on lavapipe. Run it only for a change that is meant to alter them, and look at the result.
set -euo pipefail
cd "$(dirname "$0")"
for scene in pbr-sweep orrery texture-wall far-coplanar uv-grid minification normal-tangent; do
  for raster in compute hardware; do
    ../../dev run capture "$scene" --raster "$raster" --size 256x144 --frames 60 --device llvmpipe -o "$scene-$raster.png"
  done
done
