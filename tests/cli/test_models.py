"""Tests on public models, which stay outside the repository."""

import subprocess
import sys

import pytest
from conftest import DEVICE

rasterisers = pytest.mark.parametrize("raster", ["compute", "hardware"])


@rasterisers
@pytest.mark.parametrize("name", ["Duplex.glb", "Schependomlaan.glb"])
def test_culling_does_not_change_a_building_and_one_warning_counts_what_is_left_out(cullis, models, name, raster):
    result = cullis.draw(
        "check", models / "buildings" / name, "--size", "320x180", "--frames", "0:8", "--raster", raster
    )
    assert "passed: 0 of 8" in result.stdout
    assert result.stderr.count("warning") == 1


@rasterisers
def test_culling_changes_no_model(cullis, models, raster):
    paths = [*models.rglob("*.gltf"), *models.rglob("*.glb")]
    assert paths
    for path in paths:
        options = ["--size", "96x54", "--frames", "28:32", "--raster", raster, "--device", DEVICE]
        result = cullis.run("check", path, *options)
        assert result.returncode == 0, f"{path}: {result.stdout}{result.stderr}"


@rasterisers
def test_depth_agrees_with_three_js_in_every_view(cullis, models, raster):
    command = [sys.executable, models.parent / "check_depth.py", cullis.program, "--models", models]
    command += ["--", "--raster", raster, "--device", DEVICE]
    result = subprocess.run(command, env=cullis.environment, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
