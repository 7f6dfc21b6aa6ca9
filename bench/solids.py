"""Untextured meshes, as lists of sheets of points. `+` puts two together."""

import math
from collections.abc import Callable

import numpy as np

from glb import Document, Floats, Item
from shapes import sheet_indices, unit

Point = tuple[float, float, float]
Solid = list[Floats]
ORIGIN = (0, 0, 0)


def surface(columns: int, rows: int, at: Callable[[float, float], Point]) -> Solid:
    """Cells over u and v from 0 to 1. From the front, u runs to the right and v upwards."""
    return [np.array([[at(u / columns, v / rows) for u in range(columns + 1)] for v in range(rows + 1)])]


def quad(corner: Point, across: Point, up: Point, cuts: int = 1) -> Solid:
    steps = np.arange(cuts + 1) / cuts
    return [np.array(corner) + np.outer(steps, across) + np.outer(steps, up)[:, None]]


def box(width: float, height: float, depth: float, base: Point = ORIGIN, cuts: int = 1) -> Solid:
    """`base` is the middle of its underside."""
    left, right, back, front = base[0] - width / 2, base[0] + width / 2, base[2] - depth / 2, base[2] + depth / 2
    bottom, up = base[1], (0, height, 0)
    return (
        quad((left, bottom, front), (width, 0, 0), up, cuts)
        + quad((right, bottom, back), (-width, 0, 0), up, cuts)
        + quad((right, bottom, front), (0, 0, -depth), up, cuts)
        + quad((left, bottom, back), (0, 0, depth), up, cuts)
        + quad((left, bottom + height, front), (width, 0, 0), (0, 0, -depth), cuts)
        + quad((left, bottom, back), (width, 0, 0), (0, 0, depth), cuts)
    )


def lathe(sides: int, rings: int, height: float, radius: Callable[[float], float], base: Point = ORIGIN) -> Solid:
    """Stands on `base`, with open ends. `radius` is given the share of the height."""

    def at(u: float, v: float) -> Point:
        reach, turn = radius(v), math.tau * u
        return (base[0] + reach * math.sin(turn), base[1] + height * v, base[2] + reach * math.cos(turn))

    return surface(sides, rings, at)


def ball(sides: int, rings: int, radius: float, base: Point = ORIGIN) -> Solid:
    """Stands on `base`. A small hole at each pole leaves every triangle an area."""
    return lathe(sides, rings, 2 * radius, lambda v: radius * math.sqrt(max(1e-4, 1 - (2 * v - 1) ** 2)), base)


def triangle_count(solid: Solid) -> int:
    return sum(2 * (sheet.shape[0] - 1) * (sheet.shape[1] - 1) for sheet in solid)


def primitive(document: Document, solid: Solid, material: int) -> Item:
    """Each sheet is smooth: a vertex's normal is the mean of its triangles', weighted by area."""
    positions = np.concatenate([sheet.reshape(-1, 3) for sheet in solid])
    shapes = [sheet.shape[:2] for sheet in solid]
    starts = np.cumsum([0, *map(math.prod, shapes[:-1])])
    indices = np.concatenate([start + sheet_indices(*shape) for start, shape in zip(starts, shapes, strict=True)])
    a, b, c = (positions[indices[corner::3]] for corner in range(3))
    normals = np.zeros_like(positions)
    np.add.at(normals, indices, np.cross(b - a, c - a).repeat(3, axis=0))
    attributes = document.accessors(POSITION=positions, NORMAL=unit(normals))
    return {"attributes": attributes, "indices": document.accessor(indices), "material": material}
