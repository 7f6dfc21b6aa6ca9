"""Small glTF files for tests."""

import base64
import json
import math
import struct


def write_quads(path, nodes, **more):
    """Writes a scene whose mesh 0 is a quad from -1 to 1 that faces +z. Its roots are the nodes with no parent.

    Accessors 1 and 2 are keys that move a node from (0, 0, -4) to (0, 0, -8) in a tenth of a second.
    """
    floats = [-1, -1, 0, 1, -1, 0, -1, 1, 0, 1, 1, 0, 0, 0.1, 0, 0, -4, 0, 0, -8]
    data = struct.pack(f"<{len(floats)}f", *floats)
    children = {child for node in nodes for child in node.get("children", [])}
    document = {
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [index for index in range(len(nodes)) if index not in children]}],
        "nodes": nodes,
        "meshes": [{"name": "quad", "primitives": [{"attributes": {"POSITION": 0}, "mode": 5, "material": 0}]}],
        "materials": [{"name": "paint", "pbrMetallicRoughness": {"baseColorFactor": [1, 0, 0, 1]}}],
        "cameras": [{"name": "wide", "type": "perspective", "perspective": {"yfov": math.pi / 2, "znear": 0.1}}],
        "accessors": [
            {"bufferView": 0, "byteOffset": offset, "componentType": 5126, "count": count, "type": shape}
            for offset, count, shape in ((0, 4, "VEC3"), (48, 2, "SCALAR"), (56, 2, "VEC3"))
        ],
        "bufferViews": [{"buffer": 0, "byteLength": len(data)}],
        "buffers": [{"byteLength": len(data), "uri": "data:;base64," + base64.b64encode(data).decode()}],
    }
    path.write_text(json.dumps(document | more))
    return path


def write_receding_quad(path):
    """A quad that moves away from the file's camera, from 4 to 8 units over frames 0 to 6."""
    channel = {"sampler": 0, "target": {"node": 0, "path": "translation"}}
    animation = {"name": "recede", "samplers": [{"input": 1, "output": 2}], "channels": [channel]}
    return write_quads(path, [{"mesh": 0, "translation": [0, 0, -2]}, {"camera": 0}], animations=[animation])
