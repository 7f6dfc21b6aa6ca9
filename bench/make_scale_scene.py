#!/usr/bin/env python3
"""Write a glTF binary that is large in one way. None has a camera, so `cullis bench` orbits it.

    make_scale_scene.py meshes|monolith|moving OUT.glb [--count N]

meshes    N distinct small meshes, each placed once (100,000)
monolith  one rippled torus of about N triangles (20,000,000)
moving    250,000 boxes, of which N circle the middle (10,000)
"""

import argparse
import json
import math
import struct
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
CUBE_CORNERS = np.array([[x, y, z] for z in (-0.5, 0.5) for y in (0.0, 1.0) for x in (-0.5, 0.5)])
CUBE_FACES = ((0, 4, 6, 2), (1, 3, 7, 5), (0, 1, 5, 4), (2, 6, 7, 3), (0, 2, 3, 1), (4, 5, 7, 6))
CUBE_INDICES = np.array([face[corner] for face in CUBE_FACES for corner in (0, 1, 2, 0, 2, 3)])


class Document:
    """A glTF document and its one buffer."""

    def __init__(self) -> None:
        self.binary = bytearray()
        self.lists: dict[str, list[dict[str, Any]]] = {}

    def add(self, kind: str, item: dict[str, Any]) -> int:
        items = self.lists.setdefault(kind, [])
        items.append(item)
        return len(items) - 1

    def accessor(self, rows: NDArray[Any]) -> int:
        is_index = rows.dtype.kind != "f"
        values = rows.astype("<u4" if is_index else "<f4").reshape(len(rows), -1)
        view = self.add("bufferViews", {"buffer": 0, "byteOffset": len(self.binary), "byteLength": values.nbytes})
        self.binary += values.tobytes()
        accessor = {
            "bufferView": view,
            "componentType": 5125 if is_index else 5126,
            "count": len(values),
            "type": "SCALAR" if values.shape[1] == 1 else f"VEC{values.shape[1]}",
            "min": values.min(axis=0).tolist(),
            "max": values.max(axis=0).tolist(),
        }
        return self.add("accessors", accessor)

    def mesh(self, positions: Floats, indices: int) -> int:
        primitive = {"attributes": {"POSITION": self.accessor(positions)}, "indices": indices}
        return self.add("meshes", {"primitives": [primitive]})

    def write(self, out: Path) -> None:
        document = {
            "asset": {"version": "2.0"},
            "extensionsUsed": ["EXT_mesh_gpu_instancing"],
            "scenes": [{"nodes": list(range(len(self.lists["nodes"])))}],
            "buffers": [{"byteLength": len(self.binary)}],
        }
        text = json.dumps(document | self.lists, separators=(",", ":")).encode()
        text += b" " * (-len(text) % 4)
        header = struct.pack("<4sIII4s", b"glTF", 2, 28 + len(text) + len(self.binary), len(text), b"JSON")
        out.write_bytes(header + text + struct.pack("<I4s", len(self.binary), b"BIN\0") + self.binary)


def grid(count: int) -> Floats:
    """Places on the ground, 2 units apart, about the origin."""
    side = math.ceil(math.sqrt(count))
    index = np.arange(count)
    return np.stack([2.0 * (index % side) - side, np.zeros(count), 2.0 * (index // side) - side], axis=1)


def meshes(document: Document, count: int) -> None:
    indices = document.accessor(CUBE_INDICES)
    dents = np.random.default_rng(1).uniform(-0.2, 0.2, (count, 8, 3))
    for place, dent in zip(grid(count), dents, strict=True):
        document.add("nodes", {"mesh": document.mesh(CUBE_CORNERS + dent, indices), "translation": place.tolist()})


def monolith(document: Document, count: int) -> None:
    side = round(math.sqrt(count / 2))
    row, column = np.divmod(np.arange(side * side), side)
    around, across = row * (math.tau / side), column * (math.tau / side)
    tube = 0.4 + 0.02 * np.sin(40 * around) * np.sin(20 * across)
    reach = 1 + tube * np.cos(across)
    positions = np.stack([reach * np.sin(around), tube * np.sin(across), reach * np.cos(around)], axis=1)
    steps = ((0, 0), (1, 0), (1, 1), (0, 0), (1, 1), (0, 1))
    corners = np.stack([(row + down) % side * side + (column + right) % side for down, right in steps], axis=1)
    document.add("nodes", {"mesh": document.mesh(positions, document.accessor(corners.ravel()))})


def moving(document: Document, count: int) -> None:
    box = document.mesh(CUBE_CORNERS, document.accessor(CUBE_INDICES))
    places = np.random.default_rng(1).permutation(grid(250_000))
    for part in (places[:count] + np.array([0, 2, 0]), places[count:]):
        if len(part) > 0:
            instancing = {"attributes": {"TRANSLATION": document.accessor(part)}}
            document.add("nodes", {"mesh": box, "extensions": {"EXT_mesh_gpu_instancing": instancing}})
    times = document.accessor(np.array([0, 239 / 60]))
    turns = document.accessor(np.array([[0, 0, 0, 1], [0, math.sin(0.2), 0, math.cos(0.2)]]))
    channel = {"sampler": 0, "target": {"node": 0, "path": "rotation"}}
    document.add("animations", {"samplers": [{"input": times, "output": turns}], "channels": [channel]})


def main() -> None:
    kinds = {"meshes": (meshes, 100_000), "monolith": (monolith, 20_000_000), "moving": (moving, 10_000)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("kind", choices=kinds)
    parser.add_argument("out", type=Path)
    parser.add_argument("--count", type=int)
    args = parser.parse_args()
    make, default_count = kinds[args.kind]
    document = Document()
    make(document, args.count or default_count)
    document.write(args.out)


if __name__ == "__main__":
    main()
