import os
import subprocess
from pathlib import Path

import pytest

DEVICE = os.environ.get("CULLIS_TEST_DEVICE", "llvmpipe")


class Cullis:
    """Runs the program in a folder of the test's own, with no environment but a place for lavapipe's shader cache."""

    def __init__(self, folder):
        self.folder = folder
        self.program = os.environ["CULLIS_PROGRAM"]
        self.environment = {"XDG_CACHE_HOME": str(Path(self.program).parents[1] / "cache")}

    def run(self, *arguments, env=None):
        env = self.environment | (env or {})
        command = [self.program, *map(str, arguments)]
        return subprocess.run(command, cwd=self.folder, env=env, capture_output=True, text=True)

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
