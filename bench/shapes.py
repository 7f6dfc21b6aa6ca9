"""Geometry and layouts that the generated scenes share."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from glb import Document, Floats, Item

CUBE_CORNERS = np.array([[x, y, z] for z in (-0.5, 0.5) for y in (0.0, 1.0) for x in (-0.5, 0.5)])
CUBE_FACES = ((0, 4, 6, 2), (1, 3, 7, 5), (0, 1, 5, 4), (2, 6, 7, 3), (0, 2, 3, 1), (4, 5, 7, 6))
CUBE_INDICES = np.array([face[corner] for face in CUBE_FACES for corner in (0, 1, 2, 0, 2, 3)])


@dataclass
class Shape:
    positions: Floats
    normals: Floats
    uvs: Floats
    indices: NDArray[np.integer[Any]]

    def primitive(self, document: Document, material: int) -> Item:
        attributes = document.accessors(POSITION=self.positions, NORMAL=self.normals, TEXCOORD_0=self.uvs)
        return {"attributes": attributes, "indices": document.accessor(self.indices), "material": material}


def unit(vectors: Floats) -> Floats:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=-1, keepdims=True))


def sheet_indices(rows: int, columns: int) -> NDArray[np.integer[Any]]:
    """Two triangles for each cell between rows of points."""
    cells = np.arange(rows * columns).reshape(rows, columns)[:-1, :-1].reshape(-1, 1)
    return np.ravel(cells + np.array([0, 1, columns + 1, 0, columns + 1, columns]))


def sheet(points: Floats) -> Shape:
    """A surface through rows of points. From the front, the rows run to the right and follow one another upwards."""
    rows, columns, _ = points.shape
    normals = unit(np.cross(np.gradient(points, axis=1), np.gradient(points, axis=0)))
    uvs = np.stack(np.meshgrid(np.linspace(0, 1, columns), np.linspace(1, 0, rows)), axis=-1)
    return Shape(points.reshape(-1, 3), normals.reshape(-1, 3), uvs.reshape(-1, 2), sheet_indices(rows, columns))


def card(centre: ArrayLike, right: ArrayLike, up: ArrayLike) -> Shape:
    """A parallelogram whose sides are `right` and `up`."""
    offsets = np.array([[(u, v) for u in (-0.5, 0.5)] for v in (-0.5, 0.5)]) @ np.array([right, up])
    return sheet(offsets + np.asarray(centre))


def tube(start: ArrayLike, end: ArrayLike, radii: ArrayLike, sides: int) -> Shape:
    """Evenly spaced rings around a line, one for each radius."""
    along = unit(np.subtract(end, start, dtype=float))
    first = unit(np.cross(np.eye(3)[np.abs(along).argmin()], along))
    angles = np.linspace(0, math.tau, sides + 1)
    ring = np.outer(np.cos(angles), first) + np.outer(np.sin(angles), np.cross(along, first))
    centres = np.linspace(np.asarray(start), np.asarray(end), np.size(radii))
    return sheet(centres[:, None] + np.multiply.outer(radii, ring))


def join(shapes: list[Shape]) -> Shape:
    starts = np.cumsum([0, *(len(shape.positions) for shape in shapes[:-1])])
    return Shape(
        np.concatenate([shape.positions for shape in shapes]),
        np.concatenate([shape.normals for shape in shapes]),
        np.concatenate([shape.uvs for shape in shapes]),
        np.concatenate([shape.indices + start for shape, start in zip(shapes, starts, strict=True)]),
    )


def box(document: Document, size: ArrayLike, material: int) -> Item:
    """A primitive that stands on the origin."""
    attributes = document.accessors(POSITION=CUBE_CORNERS * np.asarray(size))
    return {"attributes": attributes, "indices": document.accessor(CUBE_INDICES), "material": material}


def grid(count: int, pitch: float = 2) -> Floats:
    """Places on the ground, `pitch` apart, about the origin."""
    side = math.ceil(math.sqrt(count))
    index = np.arange(count)
    return pitch * np.stack([index % side - side / 2, np.zeros(count), index // side - side / 2], axis=1)


def ground(document: Document, places: Floats, material: int, margin: float) -> None:
    """Adds a square under some places, on which a texture repeats every 4 units."""
    side = 2 * (np.abs(places).max() + margin)
    floor = card((0, 0, 0), (side, 0, 0), (0, 0, -side))
    floor.uvs *= side / 4
    document.add("nodes", {"mesh": document.mesh(floor.primitive(document, material))})


def approach(document: Document, places: Floats, x: float, height: float, distance: float) -> None:
    """Adds a camera that looks over some places, from `distance` before the nearest up to half of that."""
    front = float(places[:, 2].max())
    pitch = -math.atan(height / (3 * distance))
    document.dolly((x, height, front + distance), (x, height, front + distance / 2), pitch)
