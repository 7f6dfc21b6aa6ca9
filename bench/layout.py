"""Many instances of a few solids, and a camera's path among them."""

import math
from collections.abc import Iterable
from random import Random

import numpy as np

from glb import Document
from solids import Point, Solid, primitive, triangle_count

Quaternion = tuple[float, float, float, float]
View = tuple[Point, Point]  # The eye, and what it looks at.


def yaw_pitch(yaw: float, pitch: float) -> Quaternion:
    """Pitches about x, then yaws about y."""
    sy, cy, sp, cp = math.sin(yaw / 2), math.cos(yaw / 2), math.sin(pitch / 2), math.cos(pitch / 2)
    return (cy * sp, sy * cp, -sy * sp, cy * cp)


def look(eye: Point, target: Point) -> Quaternion:
    x, y, z = ((end - start) / math.dist(eye, target) for start, end in zip(eye, target, strict=True))
    return yaw_pitch(math.atan2(-x, -z), math.asin(y))


class Layout:
    def __init__(self, rng: Random) -> None:
        self.rng = rng
        self.solids: list[Solid] = []
        # One of each for an instance.
        self.meshes: list[int] = []
        self.places: list[Point] = []
        self.rotations: list[Quaternion] = []
        self.scales: list[float] = []

    def mesh(self, solid: Solid) -> int:
        self.solids.append(solid)
        return len(self.solids) - 1

    def place(self, mesh: int, at: Point, yaw: float = 0.0, scale: float = 1.0, pitch: float = 0.0) -> None:
        self.meshes.append(mesh)
        self.places.append((round(at[0], 3), round(at[1], 3), round(at[2], 3)))
        self.rotations.append(yaw_pitch(yaw, pitch))
        self.scales.append(scale)

    def scatter(self, meshes: list[int], x: float, y: float, z: float) -> None:
        """Places one of some meshes, with a random heading and size."""
        self.place(self.rng.choice(meshes), (x, y, z), self.rng.uniform(0, math.tau), self.rng.uniform(0.8, 1.25))

    def triangle_count(self) -> int:
        counts = [triangle_count(solid) for solid in self.solids]
        return sum(counts[mesh] for mesh in self.meshes)

    def document(self, views: Iterable[View], instancing: bool) -> Document:
        """Gives each mesh a random colour. Without `instancing`, each instance is a node."""
        document = Document()
        for solid in self.solids:
            colour = [round(self.rng.uniform(0.1, 0.8), 3) for _ in range(3)]
            document.mesh(primitive(document, solid, document.material([*colour, 1], roughness=0.7)))
        rotations, scales = np.round(self.rotations, 6), np.round(self.scales, 3)[:, None].repeat(3, axis=1)
        if instancing:
            meshes, places = np.array(self.meshes), np.array(self.places, dtype=float)
            for mesh in range(len(self.solids)):
                own = meshes == mesh
                document.copies(mesh, TRANSLATION=places[own], ROTATION=rotations[own], SCALE=scales[own])
        else:
            instances = zip(self.meshes, self.places, rotations.tolist(), scales.tolist(), strict=True)
            for mesh, place, rotation, scale in instances:
                document.add("nodes", {"mesh": mesh, "translation": place, "rotation": rotation, "scale": scale})
        eyes, looks = zip(*((eye, look(eye, target)) for eye, target in views), strict=True)
        document.camera(np.array(eyes), np.array(looks))
        return document
