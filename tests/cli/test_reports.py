import json

import pytest
from scenes import write_quads, write_receding_quad


def test_bench_reports_every_figure_of_the_whole_path(cullis, tmp_path):
    scene = write_receding_quad(tmp_path / "a.gltf")
    result = cullis.draw("bench", scene, "--size", "32x16", "--json", "b.json")
    report = json.loads((tmp_path / "b.json").read_text())

    assert {key: report[key] for key in ("version", "size", "samples", "frames")} == {
        "version": 1,
        "size": [32, 16],
        "samples": 4,
        "frames": 7,
    }
    assert report["switches"] == {
        "culling": "full",
        "raster": "compute",
        "blended": "layered",
        "shadows": "off",
        "froxel_lights": "on",
        "crowd": "off",
        "crowd_form": "instances",
    }
    assert report["instances_drawn"] == {"median": 1, "p95": 1, "max": 1}
    assert report["triangles_drawn"] == {"median": 2, "p95": 2, "max": 2}
    assert report["instances_overflowed"]["max"] == 0
    assert report["owning_a_sample"] == {"instances": 1, "meshlets": 1, "triangles": 1}
    assert report["draw_calls"] == 0
    assert report["load_ms"] > 0
    assert report["gpu_memory_mb"] > 0
    assert report["device"] in result.stdout
    for name, spread in [*report["passes"].items(), ("gpu_ms", report["gpu_ms"]), ("cpu_ms", report["cpu_ms"])]:
        assert 0 <= spread["median"] <= spread["p95"] <= spread["max"]
        assert name in result.stdout


@pytest.mark.parametrize(("history", "drawn"), [("kept", 1), ("none", 2), ("turned", 2)])
def test_bench_can_time_frames_that_have_no_useful_history(cullis, tmp_path, history, drawn):
    nodes = [{"mesh": 0, "translation": [0, 0, -1]}, {"mesh": 0, "translation": [0, 0, -9]}, {"camera": 0}]
    options = ["--size", "32x32", "--frames", "0:3", "--culling", "instances", "--history", history]
    cullis.draw("bench", write_quads(tmp_path / "a.gltf", nodes), *options, "--json", "b.json")
    report = json.loads((tmp_path / "b.json").read_text())
    assert (report["frames"], report["instances_drawn"]["median"]) == (3, drawn)


def test_a_warm_frame_allocates_nothing_though_an_instance_moves(cullis, tmp_path):
    # Not under the validation layer, which allocates on this thread.
    scene = write_receding_quad(tmp_path / "a.gltf")
    assert cullis.run("bench", scene, "--size", "32x16", "--json", "b.json").returncode == 0
    assert json.loads((tmp_path / "b.json").read_text())["heap_allocations"] == 0


def test_info_names_each_ids_node_path_mesh_and_material(cullis, tmp_path):
    name = "Tür"
    nodes = [{"name": "house", "children": [1], "translation": [10, 0, 0]}, {"name": name, "mesh": 0}]
    result = cullis.run("info", write_quads(tmp_path / "a.gltf", nodes), "--json", "a.json")
    report = json.loads((tmp_path / "a.json").read_text())

    assert report["counts"]["placed_triangles"] == 2
    assert report["bounds"] == {"min": [9, -1, 0], "max": [11, 1, 0]}
    assert report["instances"] == [{"id": 0, "node_path": ["house", name], "mesh": "quad", "materials": ["paint"]}]
    assert "0\thouse/Tür\tquad\tpaint\n" in result.stdout


def test_info_lists_lavapipe_as_lacking_nothing(cullis, tmp_path):
    result = cullis.run("info", "--json", "devices.json")
    devices = json.loads((tmp_path / "devices.json").read_text())["devices"]
    lavapipe = next(device for device in devices if "llvmpipe" in device["name"])
    assert lavapipe["lacks"] == {"always": [], "compute": [], "hardware": [], "shadows": []}
    assert lavapipe["uuid"] in result.stdout
