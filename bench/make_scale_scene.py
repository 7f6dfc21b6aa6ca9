#!/usr/bin/env python3
"""Write a glTF binary that is large in one way.

    make_scale_scene.py KIND OUT.glb [--count N] [--seed N]

With no camera, so that `cullis bench` orbits it:
meshes    N distinct small meshes, each placed once (100,000)
monolith  one rippled torus of about N triangles (20,000,000)
moving    250,000 boxes, of which N circle the middle (10,000)

With a camera that moves for 240 frames:
textured  N urns, in 16 materials of three textures each (250,000)
masked    N trees of 300 alpha-tested cards of leaves (10,000)
foliage   the same trees, with their leaves blended (10,000)
glass     N buildings of 4 to 12 storeys, with 32 blended panes to a storey (1,000)
layers    N blended sheets that each fill the view (32)
crowd     N characters, each with 24 joints and a morph target, all animated (10,000)
"""

import argparse
from collections.abc import Callable
from pathlib import Path

import numpy as np

from crowd_scene import crowd
from geometry_scenes import meshes, monolith, moving
from glb import Document
from surface_scenes import foliage, glass, layers, masked, textured

# What makes each kind of scene, and its default count.
KINDS: dict[str, tuple[Callable[[Document, int, np.random.Generator], None], int]] = {
    "meshes": (meshes, 100_000),
    "monolith": (monolith, 20_000_000),
    "moving": (moving, 10_000),
    "textured": (textured, 250_000),
    "masked": (masked, 10_000),
    "foliage": (foliage, 10_000),
    "glass": (glass, 1_000),
    "layers": (layers, 32),
    "crowd": (crowd, 10_000),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("kind", choices=KINDS)
    parser.add_argument("out", type=Path)
    parser.add_argument("--count", type=int)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    if args.count is not None and args.count < 1:
        parser.error("--count must be at least 1")
    make, default_count = KINDS[args.kind]
    document = Document()
    make(document, args.count or default_count, np.random.default_rng(args.seed))
    document.write(args.out)


if __name__ == "__main__":
    main()
