import json

import numpy as np
import pytest
from PIL import Image
from scenes import write_quads

LIT_PASSES = ("froxels", "shadow_structures", "shadow_mask")


@pytest.fixture
def lit_wall(tmp_path):
    """A wall that fills the view, a lamp before it, and behind the camera a caster between the sun and its left half.

    A quad behind the wall recedes, so every frame has something to cull and something that moves.
    """
    nodes = [
        {"mesh": 0},
        {"mesh": 0, "translation": [0, 0, -2], "scale": [3, 3, 1]},
        {"mesh": 0, "translation": [-3, 0, 1], "scale": [3, 3, 1]},
        {"camera": 0},
        {"extensions": {"KHR_lights_punctual": {"light": 0}}},
        {"extensions": {"KHR_lights_punctual": {"light": 1}}, "translation": [0, 1.5, -1.5]},
    ]
    lights = [{"type": "directional", "intensity": 2}, {"type": "point", "range": 1}]
    channel = {"sampler": 0, "target": {"node": 0, "path": "translation"}}
    return write_quads(
        tmp_path / "wall.gltf",
        nodes,
        extensions={"KHR_lights_punctual": {"lights": lights}},
        animations=[{"samplers": [{"input": 1, "output": 2}], "channels": [channel]}],
    )


def test_shadows_darken_what_a_caster_out_of_view_covers(cullis, tmp_path, lit_wall):
    reds = {}
    for shadows in ("off", "on"):
        cullis.draw("capture", lit_wall, "--size", "16x16", "--shadows", shadows, "-o", "c.png")
        reds[shadows] = np.asarray(Image.open(tmp_path / "c.png"))[..., 0]
    assert (reds["on"][:, :8] < reds["off"][:, :8]).all()
    np.testing.assert_array_equal(reds["on"][:, 8:], reds["off"][:, 8:])


def test_check_passes_with_lights_shadows_and_motion(cullis, lit_wall):
    assert cullis.draw("check", lit_wall, "--size", "16x16", "--shadows", "on").stdout.startswith("passed: 0 of 7")


@pytest.mark.parametrize("shadows", ["off", "on"])
def test_a_pass_has_a_time_only_when_it_is_on(cullis, tmp_path, lit_wall, shadows):
    cullis.draw("bench", lit_wall, "--size", "16x16", "--shadows", shadows, "--json", "b.json")
    passes = json.loads((tmp_path / "b.json").read_text())["passes"]
    assert [passes[name]["max"] > 0 for name in LIT_PASSES] == [True, shadows == "on", shadows == "on"]
