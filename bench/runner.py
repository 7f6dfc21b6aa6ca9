"""Generates the suite's scenes, and runs the program on them."""

import json
import os
import shlex
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from recipes import MODELS, RECIPES

HERE = Path(__file__).parent
Report = dict[str, Any]


class Runner:
    def __init__(self, program: str, folder: Path, device: str) -> None:
        self.program = shlex.split(program)
        self.folder = folder
        self.device = device
        self.paths: dict[str, str] = {"town": "town", "town-night": "town-night"}
        self.reports: dict[tuple[str, str], Report] = {}
        if models := os.environ.get("CULLIS_MODELS"):
            self.paths |= {name: f"{models}/{path}" for name, path in MODELS.items()}

    def generate(self, scene: str) -> None:
        script, kind, *arguments = RECIPES[scene].split()
        path = self.folder / ("".join([kind, *arguments]).replace("--", "-") + ".glb")
        if not path.exists():
            unfinished = path.with_suffix(".partial")
            subprocess.run([sys.executable, HERE / script, kind, unfinished, *arguments], check=True, stdout=sys.stderr)
            unfinished.rename(path)
        self.paths[scene] = str(path)

    def prepare(self, scenes: Iterable[str]) -> None:
        """Generates those of the scenes that have a recipe, on all cores."""
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            list(pool.map(self.generate, [scene for scene in scenes if scene in RECIPES]))

    def bench(self, scene: str, options: str = "") -> Report:
        if (scene, options) not in self.reports:
            out = self.folder / "report.json"
            command = ["bench", self.paths[scene], "--size", "2560x1440", "--samples", "1", "--json", str(out)]
            subprocess.run(
                [*self.program, *command, *options.split(), "--device", self.device],
                check=True,
                stdout=subprocess.DEVNULL,
            )
            self.reports[scene, options] = json.loads(out.read_text())
        return self.reports[scene, options]

    def capture(self, scene: str, outputs: str) -> Report:
        """Captures 1,000 scattered cameras at 640x480, into a folder that is then removed."""
        info, cameras = self.folder / "info.json", self.folder / "cameras.json"
        self.run("info", scene, f"--json {shlex.quote(str(info))}")
        subprocess.run([sys.executable, HERE / "make_cameras.py", info, cameras], check=True)
        timings, report = self.run("capture", scene, f"--cameras {shlex.quote(str(cameras))} --timings {outputs}")
        return report | {name: float(value) for name, value in map(str.split, timings.splitlines())}

    def run(self, command: str, scene: str, options: str) -> tuple[str, Report]:
        """Runs a whole command, and gives what it printed and what it cost. OUT is a folder that is then removed."""
        with tempfile.TemporaryDirectory(dir=self.folder) as folder:
            words = [word.replace("OUT/", f"{folder}/") for word in shlex.split(options)]
            words += [] if command == "info" else ["--device", self.device]
            start = time.perf_counter()
            printed = subprocess.check_output([*self.program, command, self.paths[scene], *words], text=True)
            run_s = time.perf_counter() - start
            written_mb = sum(file.stat().st_size for file in Path(folder).iterdir()) / 1e6
        return printed, {"run_s": run_s, "written_mb": written_mb}

    def time_libraries(self) -> str:
        """The table that the program beside cullis prints."""
        *launcher, cullis = self.program
        return subprocess.check_output([*launcher, Path(cullis).with_name("library_bench"), self.device], text=True)
