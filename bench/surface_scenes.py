"""Scenes whose cost is in their surfaces: textured, masked or blended."""

import math

import numpy as np
from numpy.random import Generator

from glb import Document, Floats, turns
from shapes import approach, box, card, grid, ground, join, tube, unit

TILE_TEXELS = 512
LEAF_TEXELS = 256
CARDS_PER_TREE = 300
STOREY = 3.5
BAY = 2.5
BAYS = 8  # along each side of a building


def scatter(document: Document, meshes: list[int], places: Floats, rng: Generator) -> None:
    """Puts one of the meshes at each place, turned and scaled at random."""
    choices = rng.integers(len(meshes), size=len(places))
    for choice, mesh in enumerate(meshes):
        own = places[choices == choice]
        rotations = turns(1, rng.uniform(0, math.tau, len(own)))
        scales = rng.uniform(0.8, 1.25, (len(own), 1)).repeat(3, axis=1)
        document.copies(mesh, TRANSLATION=own, ROTATION=rotations, SCALE=scales)


def tiled_material(document: Document, rng: Generator) -> int:
    """Grainy, domed tiles, with textures of colour, normals, and occlusion, roughness and metal."""
    tiles = rng.choice([4, 8, 16])
    v, u = np.indices((TILE_TEXELS, TILE_TEXELS)) * (tiles / TILE_TEXELS)
    dome = np.abs(np.sin(math.pi * u) * np.sin(math.pi * v)) ** 0.3
    tone = rng.uniform(0.6, 1, (tiles, tiles))[v.astype(int), u.astype(int)] * rng.uniform(0.9, 1, dome.shape)
    one = np.ones_like(dome)
    normals = unit(np.dstack([-8 * np.gradient(dome, axis=1), 8 * np.gradient(dome, axis=0), one]))
    colour = document.texture(np.dstack([np.multiply.outer(tone * dome, rng.uniform(0.4, 1, 3)), one]))
    finish = document.texture(np.dstack([dome, 1.3 - tone, tone > 0.9, one]))
    material = {
        "pbrMetallicRoughness": {"baseColorTexture": colour, "metallicRoughnessTexture": finish},
        "normalTexture": document.texture(np.dstack([normals / 2 + 0.5, one])),
        "occlusionTexture": finish,
    }
    return document.add("materials", material)


def textured(document: Document, count: int, rng: Generator) -> None:
    materials = [tiled_material(document, rng) for _ in range(16)]
    heights = np.linspace(0.01, 0.99, 13)
    urns = []
    for material in materials:
        radii = np.sqrt(np.sin(math.pi * heights)) * (0.55 + 0.15 * np.sin(rng.uniform(4, 12) * heights))
        urn = tube((0, 0, 0), (0, rng.uniform(1, 2.5), 0), radii, 16)
        urns.append(document.mesh(urn.primitive(document, material)))
    places = grid(count)
    scatter(document, urns, places, rng)
    ground(document, places, materials[0], 10)
    approach(document, places, x=1, height=5, distance=8)


def leaves(rng: Generator) -> Floats:
    """An image of soft-edged leaves that cover about a third of it."""
    v, u = (np.indices((LEAF_TEXELS, LEAF_TEXELS)) + 0.5) / LEAF_TEXELS
    texels = np.tile([0.25, 0.45, 0.15, 0], (LEAF_TEXELS, LEAF_TEXELS, 1))
    for x, y, angle in rng.uniform((0.13, 0.13, 0), (0.87, 0.87, math.pi), (36, 3)):
        along = (u - x) * math.cos(angle) + (v - y) * math.sin(angle)
        across = (v - y) * math.cos(angle) - (u - x) * math.sin(angle)
        alpha = (5 * (1 - (along / 0.12) ** 2 - np.abs(across) / 0.05)).clip(0, 1)
        texels[alpha > 0, :3] = rng.uniform((0.15, 0.35, 0.05), (0.4, 0.65, 0.2))
        texels[..., 3] = np.maximum(texels[..., 3], alpha)
    return texels


def wood(document: Document, count: int, rng: Generator, alpha_mode: str) -> None:
    bark = document.material((0.2, 0.12, 0.06, 1))
    trunk = tube((0, 0, 0), (0, 6, 0), (0.3, 0.2, 0.15, 0.02), 8).primitive(document, bark)
    trees = []
    for _ in range(4):
        surface = {"baseColorTexture": document.texture(leaves(rng)), "metallicFactor": 0}
        leaf = document.add(
            "materials", {"pbrMetallicRoughness": surface, "alphaMode": alpha_mode, "doubleSided": True}
        )
        outwards, rights, others = unit(rng.normal(size=(3, CARDS_PER_TREE, 3)))
        centres = outwards * np.cbrt(rng.random((CARDS_PER_TREE, 1))) * (2.2, 2.8, 2.2) + (0, 5, 0)
        crown = join([card(*sides) for sides in zip(centres, rights, unit(np.cross(rights, others)), strict=True)])
        trees.append(document.mesh(trunk, crown.primitive(document, leaf)))
    places = grid(count, 5) + rng.uniform(-1.5, 1.5, (count, 3)) * (1, 0, 1)
    scatter(document, trees, places, rng)
    ground(document, places, document.material((0.15, 0.18, 0.08, 1)), 30)
    approach(document, places, x=0, height=12, distance=20)


def masked(document: Document, count: int, rng: Generator) -> None:
    wood(document, count, rng, "MASK")


def foliage(document: Document, count: int, rng: Generator) -> None:
    wood(document, count, rng, "BLEND")


def glass(document: Document, count: int, rng: Generator) -> None:
    side = BAYS * BAY
    sites = grid(count, 1.7 * side)
    floors = np.concatenate([site + np.outer(np.arange(rng.integers(4, 13)), (0, STOREY, 0)) for site in sites])
    concrete = document.material((0.6, 0.58, 0.55, 1))
    core = box(document, (side / 3, STOREY, side / 3), concrete)
    document.copies(document.mesh(core), TRANSLATION=floors)
    ceiling = box(document, (side + 0.4, 0.3, side + 0.4), concrete)
    document.copies(document.mesh(ceiling), TRANSLATION=floors + np.array([0, STOREY - 0.2, 0]))

    pane = card((0, STOREY / 2, 0), (BAY, 0, 0), (0, STOREY, 0))
    tint = document.material((0.4, 0.6, 0.7, 0.3), 0.1, alphaMode="BLEND", doubleSided=True)
    mullion = box(document, (0.1, STOREY, 0.2), document.material((0.1, 0.1, 0.1, 1)))
    facing = np.arange(4).repeat(BAYS) * (math.pi / 2)
    outwards = np.stack([np.sin(facing), np.zeros_like(facing), np.cos(facing)], axis=1)
    rightwards = np.cross((0, 1, 0), outwards)
    # Each pane and mullion is an instance of its own, as in the exports of building tools.
    for primitive, shift in ((pane.primitive(document, tint), 0.5), (mullion, 0)):
        offsets = outwards * (side / 2) + rightwards * BAY * (np.tile(np.arange(BAYS), 4)[:, None] + shift - BAYS / 2)
        document.copies(
            document.mesh(primitive),
            TRANSLATION=(floors[:, None] + offsets).reshape(-1, 3),
            ROTATION=np.tile(turns(1, facing), (len(floors), 1)),
        )
    ground(document, sites, document.material((0.2, 0.2, 0.2, 1)), 4 * side)
    approach(document, sites, x=-0.85 * side, height=45, distance=80)


def layers(document: Document, count: int, rng: Generator) -> None:
    # In no order of depth, and wide enough to fill a view of up to 4 by 1.
    for depth in rng.permutation(np.linspace(2, 4, count)):
        tint = document.material((*rng.random(3), 0.1), alphaMode="BLEND")
        layer = card((0, 0, -depth), (16, 0, 0), (0, 4, 0))
        document.add("nodes", {"mesh": document.mesh(layer.primitive(document, tint))})
    document.dolly((0, 0, 0), (0, 0, -1))
