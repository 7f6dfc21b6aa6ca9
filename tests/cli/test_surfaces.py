"""Options that choose what is drawn and how it looks, and scenes of extreme sizes."""

import numpy as np
import pytest
from PIL import Image
from scenes import write_quads

EMPTY = 0xFFFFFFFF


def capture(cullis, *options):
    """Gives the middle pixel's colour, depth and id."""
    cullis.draw("capture", "s.gltf", "--size", "9x9", "-o", "c.png", "--depth", "d.npy", "--ids", "i.npy", *options)
    colour = Image.open(cullis.folder / "c.png").getpixel((4, 4))
    return colour, np.load(cullis.folder / "d.npy")[4, 4], np.load(cullis.folder / "i.npy")[4, 4]


def test_blended_solid_puts_glass_in_depth_and_ids_and_leaves_colour(cullis):
    glass = {"alphaMode": "BLEND", "pbrMetallicRoughness": {"baseColorFactor": [1, 0, 0, 0.5]}}
    write_quads(cullis.folder / "s.gltf", [{"mesh": 0, "translation": [0, 0, -2]}, {"camera": 0}], materials=[glass])
    colour, depth, instance = capture(cullis, "--samples", "1")
    assert (depth, instance) == (0, EMPTY)
    assert capture(cullis, "--samples", "1", "--blended", "solid") == (colour, pytest.approx(2), 0)


def test_exposure_brightens_and_darkens(cullis):
    write_quads(cullis.folder / "s.gltf", [{"mesh": 0}])
    reds = [capture(cullis, "--exposure", stops)[0][0] for stops in ("-1.5", "0", "+1")]
    assert reds[0] < reds[1] < reds[2]


def test_scene_chooses_among_a_files_scenes(cullis):
    nodes = [{"mesh": 0, "translation": [0, 0, -distance]} for distance in (2, 3)]
    scenes = [{"name": "near", "nodes": [0]}, {"name": "far", "nodes": [1]}]
    write_quads(cullis.folder / "s.gltf", nodes, scenes=scenes, scene=1)
    depths = [capture(cullis, "--eye", "0,0,0", *choice)[1] for choice in ([], ["--scene", "near"], ["--scene", "1"])]
    assert depths == pytest.approx([3, 2, 3])
    assert "near, far" in cullis.run("info", "s.gltf").stdout


@pytest.mark.parametrize("scale", [1e-5, 1e-3, 1e3, 1e7])
def test_a_scene_of_any_size_is_framed_as_one_of_unit_size_is(cullis, scale):
    write_quads(cullis.folder / "s.gltf", [{"mesh": 0}])
    colour, depth, instance = capture(cullis)
    write_quads(cullis.folder / "s.gltf", [{"mesh": 0, "scale": [scale] * 3}])
    assert capture(cullis) == (colour, pytest.approx(depth * scale, rel=1e-2), instance)
