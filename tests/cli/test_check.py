import re
import subprocess
import sys
from pathlib import Path

import pytest

MAKE_SCENE = Path(__file__).parents[2] / "bench/make_scene.py"


def check(cullis, *arguments):
    """Requires `check` to pass, and gives the share of the triangles that culling kept."""
    summary = cullis.draw("check", *arguments).stdout
    assert summary.startswith("passed: 0 of")
    culled, unculled = re.search(r"([\d,]+) and ([\d,]+)", summary).groups()
    return int(culled.replace(",", "")) / int(unculled.replace(",", ""))


@pytest.mark.parametrize(("frames", "samples"), [("0:3", 4), ("200:203", 1), ("500:502", 1)])
def test_culling_does_not_change_town(cullis, frames, samples):
    assert check(cullis, "town", "--size", "320x180", "--frames", frames, "--samples", samples) < 1


@pytest.mark.parametrize("kind", ["city", "forest", "plant"])
def test_culling_does_not_change_the_benchmark_scenes(cullis, tmp_path, kind):
    subprocess.run([sys.executable, MAKE_SCENE, kind, tmp_path / "a.glb", "--size", "0.02"], check=True)
    assert check(cullis, "a.glb", "--size", "320x180", "--frames", "100:108") < 1
