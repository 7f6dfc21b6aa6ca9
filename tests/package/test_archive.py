import os
import re
import subprocess
from pathlib import Path

import numpy as np
import pytest
from scenes import write_quads

from libraries import GLIBC, glibc_needed, run
from make_archive import PROJECT, make_archive

BUILD = Path(os.environ["CULLIS_BUILD"]).resolve()
TOOLCHAIN = Path(os.environ["CULLIS_TOOLCHAIN"]).resolve()


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    """The archive, unpacked in a folder with a space in its name. Compressing it would take minutes."""
    folder = tmp_path_factory.mktemp("un packed")
    archive = make_archive(BUILD, TOOLCHAIN, folder / "cullis.tar")
    run("tar", "--extract", "--file", archive, "--directory", folder)
    archive.unlink()
    (unpacked,) = folder.iterdir()
    return unpacked


def run_through_link(root, folder, *arguments, env):
    (folder / "link").symlink_to(root / "bin/cullis")
    return subprocess.run(["./link", *arguments], cwd=folder, env=env, capture_output=True, text=True)


def test_it_captures_through_a_link_with_an_empty_environment(root, tmp_path):
    scene = write_quads(tmp_path / "quad.gltf", [{"mesh": 0}])
    result = run_through_link(root, tmp_path, "capture", scene, "--ids=ids.npy", "--size=9x9", env={})
    assert result.returncode == 0, result.stderr
    assert np.load(tmp_path / "ids.npy")[4, 4] == 0


def test_its_viewer_starts_and_finds_no_display(root, tmp_path):
    result = run_through_link(root, tmp_path, "view", "town", env={})
    assert result.returncode == 3
    assert "cannot open a window" in result.stderr


def test_it_loads_its_own_lavapipe_and_nothing_from_where_it_was_built(root, tmp_path):
    result = run_through_link(root, tmp_path, "info", env={"LD_DEBUG": "files"})
    loaded = {Path(file).resolve() for file in re.findall(r"calling init: (.+)", result.stderr)}
    assert root / "lib/libvulkan_lvp-cullis.so" in loaded
    assert [file for file in loaded if file.is_relative_to(TOOLCHAIN) or file.is_relative_to(BUILD)] == []


def test_it_links_nothing_of_the_machines_but_glibc(root):
    links = re.findall(r"(\S+) => (.+)", run("ldd", *root.glob("bin/*"), *root.glob("lib/*")))
    assert links
    assert [name for name, place in links if not place.startswith(str(root)) and not GLIBC.fullmatch(name)] == []


def test_no_library_can_displace_those_that_the_machines_mesa_was_built_for(root):
    names = [run("patchelf", "--print-soname", file) for file in root.glob("lib/*") if "-cullis" in file.name]
    assert [name for name in names if name and "-cullis" not in name] == []
    for library in ("libLLVM", "libdrm", "libSPIRV-Tools", "libxml2"):
        (file,) = root.glob(f"lib/{library}*")
        assert "-cullis" in file.name


def test_it_holds_the_licences_of_shared_libraries_and_of_those_that_are_only_headers(root):
    documents = root / "share/doc/cullis"
    assert "MIT" in (documents / "LICENSE").read_text()
    assert {"mesa-lavapipe", "glm", "vulkan-memory-allocator"} < {item.name for item in documents.glob("bundled/*")}
    assert "Version 3" in (documents / "bundled/libstdcxx/COPYING3").read_text()


def test_the_manual_names_the_glibc_that_it_needs(root):
    assert f"glibc {glibc_needed(root)} or later" in (PROJECT / "docs/install.md").read_text()
