"""Builds the examples, and checks what examples/embed draws."""

import json
import os
import re
import subprocess
from pathlib import Path

import numpy as np
from PIL import Image

ROOT = Path(__file__).resolve().parents[2]
EMBED = ROOT / "examples/embed"
CAPTURE = ROOT / "examples/capture"
BARE_HOST = ROOT / "tests/embed/bare_host"


def run(*command, env=None):
    """Runs a command that must succeed, and gives all that it printed."""
    result = subprocess.run(command, env=env, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    assert result.returncode == 0, result.stdout
    return result.stdout


def build(cmake, example, folder, *options, env=None):
    run(cmake, "-S", example, "-B", folder, *options, env=env)
    run(cmake, "--build", folder, "--parallel", str(os.cpu_count()), env=env)
    return folder / example.name


def bare_environment():
    """Nothing but a place for lavapipe's shader cache."""
    return {"XDG_CACHE_HOME": str(Path(os.environ["CULLIS_BUILD"]) / "cache")}


def validating_environment(log):
    data = Path(os.environ["CULLIS_VULKAN_DATA"])
    libraries = data.parents[1] / "lib"
    # The layer's own manifest leaves it to the library path, where the toolchain's loader would hide the system's.
    manifest = json.loads((data / "explicit_layer.d/VkLayer_khronos_validation.json").read_text())
    manifest["layer"]["library_path"] = str(libraries / manifest["layer"]["library_path"])
    log.with_name("layer.json").write_text(json.dumps(manifest))
    return bare_environment() | {
        "LD_PRELOAD": str(libraries / "libstdc++.so.6"),  # lavapipe and the layer need a newer one than Debian's
        "VK_DRIVER_FILES": str(next(data.glob("icd.d/lvp_icd*.json"))),
        "VK_LAYER_PATH": str(log.with_name("layer.json")),
        "VK_INSTANCE_LAYERS": "VK_LAYER_KHRONOS_validation",
        "VK_LAYER_VALIDATE_SYNC": "1",
        "VK_LAYER_SYNCVAL_SHADER_ACCESSES_HEURISTIC": "1",
        "VK_LAYER_REPORT_FLAGS": "error,warn,perf,info",
        "VK_LAYER_LOG_FILENAME": str(log),
    }


def play(program, name, *options):
    """Gives the picture, and the objects that each view drew."""
    picture, log = program.with_name(f"{name}.ppm"), program.with_name(f"{name}.log")
    output = run(program, *options, picture, env=validating_environment(log))

    # The layer's greeting shows that it ran, and what it checked.
    messages = log.read_text()
    assert set(re.findall(r"^Validation ([\w ]+):", messages, re.MULTILINE)) == {"Information"}, messages
    assert "SYNCHRONIZATION_VALIDATION" in messages, messages

    drawn = re.findall(r"^(\w+): drew (\d+) of", output, re.MULTILINE)
    return np.asarray(Image.open(picture)), {view: int(count) for view, count in drawn}


def check_culling(program):
    culled, drawn = play(program, "culled")
    whole, everything = play(program, "whole", "--no-culling")
    assert len(np.unique(whole[..., 0])) > 100, "the picture is blank"
    assert np.count_nonzero(culled != whole) == 0
    assert 0 < drawn["sun"] < everything["sun"] / 2
    # The frustum alone keeps over two fifths, so this takes occlusion.
    assert 0 < drawn["camera"] < everything["camera"] / 5
