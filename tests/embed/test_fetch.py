import os
from pathlib import Path

import pytest
from example import EMBED, ROOT, build, check_culling, run

# A file of each Debian package that the build may use.
PACKAGES = {
    "cmake": "/usr/bin/cmake",
    "g++": "/usr/bin/g++",
    "git": "/usr/bin/git",
    "glslc": "/usr/bin/glslc",
    "libvulkan-dev": "/usr/include/vulkan/vulkan.h",
    "make": "/usr/bin/make",
}


def test_the_example_fetches_the_last_commit_and_builds_with_the_systems_tools_alone(tmp_path):
    missing = [f"the package {name}" for name, file in PACKAGES.items() if not Path(file).exists()]
    missing += [] if (ROOT / ".git").exists() else ["a git checkout"]
    if missing:
        give_up = pytest.fail if "CULLIS_REQUIRE_SYSTEM_TOOLS" in os.environ else pytest.skip
        give_up(f"needs {', '.join(missing)}")

    commit = run("git", "-C", ROOT, "rev-parse", "HEAD").strip()
    options = [f"-DCULLIS_GIT_URL={ROOT.as_uri()}", f"-DCULLIS_GIT_TAG={commit}", "-DCMAKE_CXX_COMPILER=/usr/bin/g++"]
    # Git finds its safe directories through HOME.
    env = {"PATH": "/usr/bin:/bin", "HOME": str(Path.home())}
    program = build(PACKAGES["cmake"], EMBED, tmp_path, *options, env=env)
    assert ".toolchain" not in (tmp_path / "CMakeCache.txt").read_text()
    check_culling(program)
