import os
import subprocess

import numpy as np
import pytest
from example import BARE_HOST, CAPTURE, EMBED, ROOT, bare_environment, build, check_culling, run
from PIL import Image
from scenes import write_quads

CMAKE = os.environ["CULLIS_CMAKE"]


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    """An installation that has been moved, so that no path in it can be absolute."""
    folder = tmp_path_factory.mktemp("package")
    run(CMAKE, "--install", os.environ["CULLIS_BUILD"], "--prefix", folder / "installed")
    return (folder / "installed").rename(folder / "moved")


def test_the_example_builds_against_the_installed_package_and_culls_without_changing_its_picture(prefix, tmp_path):
    check_culling(build(CMAKE, EMBED, tmp_path, f"-DCMAKE_PREFIX_PATH={prefix}"))


@pytest.mark.parametrize("way", ["find_package", "add_subdirectory"])
def test_a_host_needs_no_loader_keeps_its_settings_and_finds_the_shader_headers(way, prefix, tmp_path):
    option = f"-DCMAKE_PREFIX_PATH={prefix}" if way == "find_package" else f"-DCULLIS_SOURCE={ROOT}"
    run(CMAKE, "-S", BARE_HOST, "-B", tmp_path, option)
    run(CMAKE, "--build", tmp_path, "--target", "shader")


def test_the_capture_example_builds_against_the_installed_package_and_lifts_the_first_instance(prefix, tmp_path):
    program = build(CMAKE, CAPTURE, tmp_path, f"-DCMAKE_PREFIX_PATH={prefix}")
    scene = write_quads(tmp_path / "pair.gltf", [{"mesh": 0, "translation": [x, 0, 0]} for x in (-2, 2)])
    run(program, scene, tmp_path / "pair.ppm", env=bare_environment())

    picture = np.asarray(Image.open(tmp_path / "pair.ppm"), dtype=int)
    red = picture[..., 0] > picture[..., 1] + 50
    left_rows, right_rows = (np.flatnonzero(half.any(axis=1)) for half in np.hsplit(red, 2))
    # The quads are two units tall.
    assert (right_rows.mean() - left_rows.mean()) / len(right_rows) == pytest.approx(0.5, abs=0.05)


def test_the_installed_program_captures_with_no_environment(prefix, tmp_path):
    scene = write_quads(tmp_path / "quad.gltf", [{"mesh": 0}])
    run(prefix / "bin/cullis", "capture", scene, "--ids", tmp_path / "ids.npy", "--size=9x9", env=bare_environment())
    assert np.load(tmp_path / "ids.npy")[4, 4] == 0


def configure_host(folder, prefix, component, *options):
    lines = [
        "cmake_minimum_required(VERSION 3.25)",
        "project(host LANGUAGES CXX)",
        f"find_package(cullis REQUIRED COMPONENTS {component})",
        "add_executable(host host.cpp)",
        f"target_link_libraries(host PRIVATE cullis::{component})",
    ]
    (folder / "CMakeLists.txt").write_text("\n".join(lines))
    (folder / "host.cpp").touch()
    command = [CMAKE, "-S", folder, "-B", folder / "build", f"-DCMAKE_PREFIX_PATH={prefix}", *options]
    return subprocess.run(command, capture_output=True, text=True)


def test_the_scene_component_needs_no_vulkan(prefix, tmp_path):
    result = configure_host(tmp_path, prefix, "scene", "-DCMAKE_DISABLE_FIND_PACKAGE_Vulkan=ON")
    assert result.returncode == 0, result.stderr


def test_a_component_that_is_not_installed_is_named(prefix, tmp_path):
    result = configure_host(tmp_path, prefix, "teapot")
    assert result.returncode != 0
    assert "no component named teapot" in result.stderr
