"""A crowd of characters that walk on the spot, each with its own 24 joints and a morph target that breathes."""

import math
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from glb import Document, Item, turns
from shapes import approach, grid, ground, join, tube

KEYS = 33  # eight to a stride
STRIDES = 4
GAITS = 16  # Characters share this many sets of keys, which keeps the file small.
SIDES = 8
TAPER = np.array([0.1, 0.9, 1, 0.9, 0.1])


class Bone(NamedTuple):
    parent: int | None  # which it starts at the end of
    end: tuple[float, float, float]
    radius: float
    swing: float  # about x, in radians


def skeleton() -> list[Bone]:
    """The bones of a figure that faces +z, parents first."""
    bones = [
        Bone(None, (0, 1.0, 0), 0.15, 0.02),
        Bone(0, (0, 1.15, 0), 0.14, 0.03),
        Bone(1, (0, 1.3, 0), 0.16, 0.03),
        Bone(2, (0, 1.45, 0), 0.17, 0.03),
        Bone(3, (0, 1.54, 0), 0.05, 0.05),
        Bone(4, (0, 1.78, 0), 0.1, 0.1),
    ]
    for side in (-1, 1):
        arm = [(0.2, 1.44, 0, 0.06, 0.05), (0.25, 1.15, 0, 0.05, 0.5), (0.27, 0.9, 0, 0.04, 0.3)]
        hand = [(0.27, 0.8, 0, 0.04, 0.2), (0.26, 0.73, 0, 0.03, 0.3)]
        leg = [(0.1, 0.88, 0, 0.09, -0.05), (0.1, 0.48, 0, 0.08, -0.4), (0.1, 0.06, 0, 0.06, -0.2)]
        foot = [(0.1, 0.04, 0.22, 0.04, 0.3)]
        for root, limb in ((3, arm + hand), (0, leg + foot)):
            for i, (x, y, z, radius, swing) in enumerate(limb):
                bones.append(Bone(len(bones) - 1 if i > 0 else root, (side * x, y, z), radius, side * swing))
    return bones


BONES = skeleton()
CHEST = (2, 3)
STARTS = np.array([(0, 0.85, 0) if bone.parent is None else BONES[bone.parent].end for bone in BONES])


def body(document: Document) -> Item:
    """A primitive with a tube for each bone. Towards its start, a tube shares its weight with the bone's parent."""
    tubes = []
    for bone, start in zip(BONES, STARTS, strict=True):
        overlap = 0.25 * (bone.end - start)
        tubes.append(tube(start - overlap, bone.end + overlap, bone.radius * TAPER, SIDES))
    shape = join(tubes)
    own = np.arange(len(BONES)).repeat(len(tubes[0].positions))
    parents = np.array([bone.parent or 0 for bone in BONES])[own]
    shared = np.tile(np.linspace(0.5, 0, len(TAPER)).repeat(SIDES + 1), len(BONES)) * (own != parents)
    joints = np.pad(np.stack([own, parents * (shared > 0)], axis=1), ((0, 0), (0, 2)))
    weights = np.pad(np.stack([1 - shared, shared], axis=1), ((0, 0), (0, 2)))
    breath = 0.03 * shape.normals * np.isin(own, CHEST)[:, None]

    primitive = shape.primitive(document, document.material((0.7, 0.35, 0.2, 1)))
    primitive["attributes"] |= {"JOINTS_0": document.accessor(joints, "<u2"), "WEIGHTS_0": document.accessor(weights)}
    return primitive | {"targets": [document.accessors(POSITION=breath)]}


def add_joints(document: Document, place: list[float], heading: list[float]) -> list[int]:
    """Adds a character's nodes, and returns those that are its joints."""
    stand = document.add("nodes", {"translation": place, "rotation": heading})
    joints: list[int] = []
    for bone, start in zip(BONES, STARTS, strict=True):
        parent, origin = (stand, 0) if bone.parent is None else (joints[bone.parent], STARTS[bone.parent])
        joints.append(document.add("nodes", {"translation": (start - origin).round(3).tolist()}))
        document.lists["nodes"][parent].setdefault("children", []).append(joints[-1])
    return joints


def crowd(document: Document, count: int, rng: Generator) -> None:
    mesh = document.mesh(body(document))
    columns = np.tile(np.eye(4), (len(BONES), 1, 1))
    columns[:, 3, :3] = -STARTS
    inverse_binds = document.accessor(columns)
    waves = np.sin(np.linspace(0, STRIDES * math.tau, KEYS) + rng.uniform(0, math.tau, (GAITS, 1)))
    swings = [[document.keys(turns(0, bone.swing * wave)) for bone in BONES] for wave in waves]
    breaths = [document.keys(wave / 2 + 0.5) for wave in waves]

    places = grid(count, 1.2) + rng.uniform(-0.2, 0.2, (count, 3)) * (1, 0, 1)
    headings = turns(1, rng.uniform(0, math.tau, count))
    for place, heading, gait in zip(places, headings, rng.integers(GAITS, size=count), strict=True):
        joints = add_joints(document, place.tolist(), heading.tolist())
        skin = document.add("skins", {"joints": joints, "inverseBindMatrices": inverse_binds})
        document.animate(document.add("nodes", {"mesh": mesh, "skin": skin}), "weights", breaths[gait])
        for joint, keys in zip(joints, swings[gait], strict=True):
            document.animate(joint, "rotation", keys)
    ground(document, places, document.material((0.3, 0.3, 0.3, 1)), 10)
    approach(document, places, x=0, height=4, distance=7)
