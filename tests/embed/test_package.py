import os
from pathlib import Path

import pytest
from example import ROOT, build, check_culling, run

CMAKE = os.environ["CULLIS_CMAKE"]


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    """An installation that has been moved, so that no path in it can be absolute."""
    folder = tmp_path_factory.mktemp("package")
    run(CMAKE, "--install", os.environ["CULLIS_BUILD"], "--prefix", folder / "installed")
    return (folder / "installed").rename(folder / "moved")


def test_the_example_builds_against_the_installed_package_and_culls_without_changing_its_picture(prefix, tmp_path):
    check_culling(build(CMAKE, tmp_path, f"-DCMAKE_PREFIX_PATH={prefix}"))


@pytest.mark.parametrize("way", ["find_package", "add_subdirectory"])
def test_a_host_needs_no_loader_keeps_its_settings_and_finds_the_shader_headers(way, prefix, tmp_path):
    option = f"-DCMAKE_PREFIX_PATH={prefix}" if way == "find_package" else f"-DCULLIS_SOURCE={ROOT}"
    run(CMAKE, "-S", Path(__file__).with_name("bare_host"), "-B", tmp_path, option)
    run(CMAKE, "--build", tmp_path, "--target", "shader")
