"""Scenes of plain geometry that are large in one way. None has a camera."""

import math

import numpy as np
from numpy.random import Generator

from glb import Document, Floats, turns
from shapes import CUBE_CORNERS, CUBE_INDICES, grid


def plain_mesh(document: Document, positions: Floats, indices: int) -> int:
    return document.mesh({"attributes": document.accessors(POSITION=positions), "indices": indices})


def meshes(document: Document, count: int, rng: Generator) -> None:
    indices = document.accessor(CUBE_INDICES)
    dents = rng.uniform(-0.2, 0.2, (count, 8, 3))
    for place, dent in zip(grid(count), dents, strict=True):
        mesh = plain_mesh(document, CUBE_CORNERS + dent, indices)
        document.add("nodes", {"mesh": mesh, "translation": place.tolist()})


def monolith(document: Document, count: int, _: Generator) -> None:
    side = round(math.sqrt(count / 2))
    row, column = np.divmod(np.arange(side * side), side)
    around, across = row * (math.tau / side), column * (math.tau / side)
    tube = 0.4 + 0.02 * np.sin(40 * around) * np.sin(20 * across)
    reach = 1 + tube * np.cos(across)
    positions = np.stack([reach * np.sin(around), tube * np.sin(across), reach * np.cos(around)], axis=1)
    steps = ((0, 0), (1, 0), (1, 1), (0, 0), (1, 1), (0, 1))
    corners = np.stack([(row + down) % side * side + (column + right) % side for down, right in steps], axis=1)
    document.add("nodes", {"mesh": plain_mesh(document, positions, document.accessor(corners.ravel()))})


def moving(document: Document, count: int, rng: Generator) -> None:
    box = plain_mesh(document, CUBE_CORNERS, document.accessor(CUBE_INDICES))
    places = rng.permutation(grid(250_000))
    document.copies(box, TRANSLATION=places[:count] + np.array([0, 2, 0]))
    document.copies(box, TRANSLATION=places[count:])
    document.animate(0, "rotation", document.keys(turns(1, np.array([0, 0.4]))))
