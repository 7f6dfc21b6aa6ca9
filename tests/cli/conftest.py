import ctypes
import os
import shutil
import subprocess
from pathlib import Path

import pytest

DEVICE = os.environ.get("CULLIS_TEST_DEVICE", "llvmpipe")
# Only a broken program takes this long.
PATIENCE_S = 600


def finish(process):
    with process:
        try:
            printed, said = process.communicate(timeout=PATIENCE_S)
        finally:
            process.kill()
    return subprocess.CompletedProcess(process.args, process.returncode, printed, said)


def obey_permissions():
    """Takes from a child of root's the power to write where it may not. It fails harmlessly for anyone else."""
    drop_from_bounding_set, override_permissions = 24, 1
    ctypes.CDLL(None).prctl(drop_from_bounding_set, ctypes.c_ulong(override_permissions), 0, 0, 0)


class Cullis:
    """Runs the program in a folder of the test's own, with no environment but a shader cache and sanitizer options."""

    def __init__(self, folder):
        self.folder = folder
        self.program = os.environ["CULLIS_PROGRAM"]
        self.environment = {"XDG_CACHE_HOME": str(Path(self.program).parents[1] / "cache")}
        self.environment |= {
            name: value for name, value in os.environ.items() if name.endswith(("SAN_OPTIONS", "LIBRARY_UNLOADING"))
        }

    def start(self, *arguments, env=None, **more):
        """`more` is for Popen."""
        more = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True} | more
        command = [self.program, *map(str, arguments)]
        return subprocess.Popen(command, cwd=self.folder, env=self.environment | (env or {}), **more)

    def run(self, *arguments, **more):
        return finish(self.start(*arguments, **more))

    def files(self):
        """Everything in the folder, with the contents of those that have any."""
        return {path.name: path.is_file() and path.read_bytes() for path in self.folder.iterdir()}

    def draw(self, *arguments):
        """Runs a command that must succeed, under the validation layer."""
        result = self.run(*arguments, "--validate", "--device", DEVICE)
        assert result.returncode == 0, result.stdout + result.stderr
        return result


@pytest.fixture
def cullis(tmp_path):
    return Cullis(tmp_path)


@pytest.fixture
def models():
    if "CULLIS_MODELS" not in os.environ:
        pytest.skip("CULLIS_MODELS does not name a folder of public glTF models")
    return Path(os.environ["CULLIS_MODELS"])


@pytest.fixture(scope="module")
def display():
    if missing := [tool for tool in ("Xvfb", "xdotool") if not shutil.which(tool)]:
        give_up = pytest.fail if "CULLIS_REQUIRE_SYSTEM_TOOLS" in os.environ else pytest.skip
        give_up(f"needs {', '.join(missing)}")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "640x480x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        yield f":{int(server.stdout.readline())}"
        server.terminate()
