import json
import shutil
from pathlib import Path

import pytest

from licences import MissingLicenceError, gather_licences
from make_archive import PROJECT, is_third_party


@pytest.fixture
def toolchain(tmp_path):
    """It has one package, which holds lib/libtea.so."""
    info = tmp_path / "cache/info"
    (info / "licenses").mkdir(parents=True)
    (info / "licenses/COPYING").write_text("Drink freely.")
    (info / "about.json").write_text("{}")
    record = {"name": "tea", "version": "1", "files": ["lib/libtea.so"], "extracted_package_dir": str(info.parent)}
    (tmp_path / "conda-meta").mkdir()
    (tmp_path / "conda-meta/tea.json").write_text(json.dumps(record))
    return tmp_path


def test_a_file_brings_its_packages_licence(toolchain):
    gather_licences(toolchain, [toolchain / "lib/libtea.so"], toolchain / "out")
    assert (toolchain / "out/tea/COPYING").read_text() == "Drink freely."


def test_a_file_of_no_package_is_refused(toolchain):
    with pytest.raises(MissingLicenceError, match=r"no package holds .*libcoffee"):
        gather_licences(toolchain, [toolchain / "lib/libcoffee.so"], toolchain / "out")


@pytest.mark.parametrize(("lost", "words"), [("cache/info/licenses", "no licence file"), ("cache", "left the cache")])
def test_a_package_without_its_licence_is_refused(toolchain, lost, words):
    shutil.rmtree(toolchain / lost)
    with pytest.raises(MissingLicenceError, match=words):
        gather_licences(toolchain, [toolchain / "lib/libtea.so"], toolchain / "out")


def test_a_header_of_the_build_machines_needs_a_licence_and_the_compilers_and_our_own_do_not():
    build, toolchain = Path("/build"), PROJECT / ".toolchain"
    needing = [Path("/usr/include/tea.h"), toolchain / "include/tea.h"]
    others = [toolchain / "lib/gcc/vector", PROJECT / "libs/tea.hpp", build / "spirv.hpp"]
    assert [header for header in needing + others if is_third_party(header, build, toolchain)] == needing
