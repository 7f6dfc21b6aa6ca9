"""Tests on public models, which stay outside the repository."""

import json

import numpy as np
import pytest


@pytest.mark.parametrize("raster", ["compute", "hardware"])
@pytest.mark.parametrize("name", ["Duplex.glb", "Schependomlaan.glb"])
def test_culling_does_not_change_a_building_and_one_warning_counts_what_is_left_out(cullis, models, name, raster):
    result = cullis.draw(
        "check", models / "buildings" / name, "--size", "320x180", "--frames", "0:20", "--raster", raster
    )
    assert "passed: 0 of 20" in result.stdout
    assert result.stderr.count("warning") == 1


@pytest.mark.parametrize("folder", ["buildings", "FlightHelmet"])
def test_depth_agrees_with_three_js(cullis, models, tmp_path, folder):
    views = [view for view in json.loads((models / "depth/views.json").read_text()) if folder in view["model"]]
    assert views
    for view in views:
        # In a reference, 0 is empty and -1 is not compared.
        wanted = np.load(models / "depth" / view["depth"])
        camera = [f"--{key}=" + ",".join(map(str, view[key])) for key in ("eye", "target")]
        size = f"{wanted.shape[1]}x{wanted.shape[0]}"
        cullis.draw(
            "capture", models / view["model"], "--depth", "d.npy", "--size", size, "--near", view["near"], *camera
        )
        wrong = (wanted >= 0) & (np.abs(np.load(tmp_path / "d.npy") - wanted) > 0.005 * wanted)
        assert wrong.sum() <= 2 + 0.01 * (wanted > 0).sum(), view["depth"]
