"""Build a glTF document from NumPy arrays, and write it as a binary."""

import json
import math
import struct
import zlib
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Item = dict[str, Any]

FRAMES = 240
LAST_FRAME_S = (FRAMES - 1) / 60
INSTANCING = "EXT_mesh_gpu_instancing"
ACCESSOR_TYPES = {1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4", 16: "MAT4"}
COMPONENT_TYPES = {"<u2": 5123, "<u4": 5125, "<f4": 5126}


def png(texels: Floats) -> bytes:
    """Rows of red, green, blue and alpha from 0 to 1, as a PNG file."""

    def chunk(kind: bytes, data: bytes) -> bytes:
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    height, width, _ = texels.shape
    rows = np.rint(255 * texels.clip(0, 1)).astype(np.uint8).reshape(height, -1)
    unfiltered = np.pad(rows, ((0, 0), (1, 0)))
    header = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", zlib.compress(unfiltered.tobytes())) + chunk(b"IEND", b"")


def turns(axis: int, angles: Floats) -> Floats:
    """A quaternion for each angle about an axis: 0 for x, 1 for y, 2 for z."""
    quaternions = np.zeros((len(angles), 4))
    quaternions[:, axis], quaternions[:, 3] = np.sin(angles / 2), np.cos(angles / 2)
    return quaternions


class Document:
    """A glTF document and its one buffer. Methods that add an item return its index."""

    def __init__(self) -> None:
        self.binary = bytearray()
        self.lists: dict[str, list[Item]] = {}
        self.extensions: dict[str, list[str]] = {}

    def add(self, kind: str, item: Item) -> int:
        items = self.lists.setdefault(kind, [])
        items.append(item)
        return len(items) - 1

    def view(self, data: bytes) -> int:
        view = self.add("bufferViews", {"buffer": 0, "byteOffset": len(self.binary), "byteLength": len(data)})
        self.binary += data + bytes(-len(data) % 4)
        return view

    def accessor(self, rows: NDArray[Any], integers: str = "<u4") -> int:
        component = "<f4" if rows.dtype.kind == "f" else integers
        values = rows.astype(component).reshape(len(rows), -1)
        accessor = {
            "bufferView": self.view(values.tobytes()),
            "componentType": COMPONENT_TYPES[component],
            "count": len(values),
            "type": ACCESSOR_TYPES[values.shape[1]],
            "min": values.min(axis=0).tolist(),
            "max": values.max(axis=0).tolist(),
        }
        return self.add("accessors", accessor)

    def accessors(self, **rows: Floats) -> dict[str, int]:
        return {name: self.accessor(values) for name, values in rows.items()}

    def texture(self, texels: Floats) -> Item:
        """Adds an image, and returns what a material names it by."""
        image = self.add("images", {"bufferView": self.view(png(texels)), "mimeType": "image/png"})
        return {"index": self.add("textures", {"source": image})}

    def material(self, colour: Iterable[float], roughness: float = 0.8, **more: Any) -> int:
        factors = {"baseColorFactor": list(colour), "metallicFactor": 0, "roughnessFactor": roughness}
        return self.add("materials", {"pbrMetallicRoughness": factors, **more})

    def mesh(self, *primitives: Item) -> int:
        return self.add("meshes", {"primitives": primitives})

    def copies(self, mesh: int, **attributes: Floats) -> None:
        """Places a mesh once for each row of TRANSLATION, and of ROTATION and SCALE if they are given."""
        if len(attributes["TRANSLATION"]) > 0:
            self.add("nodes", {"mesh": mesh, "extensions": {INSTANCING: {"attributes": self.accessors(**attributes)}}})
            self.extensions = {"extensionsUsed": [INSTANCING], "extensionsRequired": [INSTANCING]}

    def times(self, count: int) -> int:
        """Adds an accessor of times that are spread evenly over the benchmark's frames."""
        return self.accessor(np.linspace(0, LAST_FRAME_S, count))

    def keys(self, values: Floats, times: int | None = None) -> int:
        """Adds a sampler to the one animation. It gets times of its own unless it is given some to share."""
        if "animations" not in self.lists:
            self.add("animations", {"samplers": [], "channels": []})
        samplers = self.lists["animations"][0]["samplers"]
        times = self.times(len(values)) if times is None else times
        samplers.append({"input": times, "output": self.accessor(values)})
        return len(samplers) - 1

    def animate(self, node: int, path: str, keys: int) -> None:
        self.lists["animations"][0]["channels"].append({"sampler": keys, "target": {"node": node, "path": path}})

    def camera(self, eyes: Floats, rotations: Floats) -> None:
        """Adds a camera that passes through some eyes. It has a rotation for each, or one for all."""
        camera = self.add("cameras", {"type": "perspective", "perspective": {"yfov": math.radians(45), "znear": 0.1}})
        node = self.add("nodes", {"camera": camera, "translation": eyes[0].tolist(), "rotation": rotations[0].tolist()})
        times = self.times(len(eyes))
        self.animate(node, "translation", self.keys(eyes, times))
        if len(rotations) > 1:
            self.animate(node, "rotation", self.keys(rotations, times))

    def dolly(self, start: Iterable[float], end: Iterable[float], pitch: float = 0) -> None:
        """Adds a camera that moves in a line. It looks along -z, raised by `pitch` radians."""
        self.camera(np.array([start, end], dtype=float), turns(0, np.array([pitch])))

    def write(self, out: Path) -> None:
        nodes = self.lists["nodes"]
        children = {child for node in nodes for child in node.get("children", ())}
        document = {
            "asset": {"version": "2.0"},
            "scene": 0,
            "scenes": [{"nodes": [node for node in range(len(nodes)) if node not in children]}],
            "buffers": [{"byteLength": len(self.binary)}],
        }
        text = json.dumps(document | self.extensions | self.lists, separators=(",", ":")).encode()
        text += b" " * (-len(text) % 4)
        header = struct.pack("<4sIII4s", b"glTF", 2, 28 + len(text) + len(self.binary), len(text), b"JSON")
        out.write_bytes(header + text + struct.pack("<I4s", len(self.binary), b"BIN\0") + self.binary)
