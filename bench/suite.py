#!/usr/bin/env python3
"""Run the benchmark suite and print the tables of docs/performance.md.

The scenes are generated once, into the folder --scenes. Public models come from the folder that the variable
CULLIS_MODELS names; without it, their rows are left out.
"""

import argparse
import json
import os
import shlex
import subprocess
import sys
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

HERE = Path(__file__).parent
Report = dict[str, Any]

# Each scene's generator, and the arguments that follow the file's name.
RECIPES = {
    "city": "make_scene.py city",
    "forest": "make_scene.py forest",
    "plant": "make_scene.py plant",
    "city, seed 2, half size": "make_scene.py city --seed 2 --size 0.5",
    "forest, seed 2, double size": "make_scene.py forest --seed 2 --size 2",
    "plant, seed 2, double size": "make_scene.py plant --seed 2 --size 2",
    "city, 1 M instances": "make_scene.py city --size 4 --instancing",
    "city, 4 M instances": "make_scene.py city --size 16 --instancing",
    "100,000 distinct meshes": "make_scale_scene.py meshes",
    "one mesh of 20 M triangles": "make_scale_scene.py monolith",
    "10,000 of 250,000 moving": "make_scale_scene.py moving",
    "250,000 moving": "make_scale_scene.py moving --count 250000",
}
MODELS = {
    "Duplex": "buildings/Duplex.glb",
    "Schependomlaan": "buildings/Schependomlaan.glb",
    "FlightHelmet": "FlightHelmet/FlightHelmet.gltf",
}
MAIN_SCENES = ("city", "forest", "plant", "town")
CULLING = ("cull_phase_one", "depth_pyramid", "cull_phase_two")
FROM_INSIDE = ("city, 4 M instances", "--eye=0,40,-1000 --target=0,0,-1200")
BASELINE = "--raster hardware --culling instances"


class Suite:
    def __init__(self, program: str, folder: Path, options: Sequence[str]) -> None:
        self.program = shlex.split(program)
        self.folder = folder
        self.options = options
        self.paths: dict[str, str] = {"town": "town"}
        self.reports: dict[tuple[str, str], Report] = {}
        if models := os.environ.get("CULLIS_MODELS"):
            self.paths |= {name: f"{models}/{path}" for name, path in MODELS.items()}

    def generate(self, scene: str) -> None:
        script, kind, *arguments = RECIPES[scene].split()
        path = self.folder / ("".join([kind, *arguments]).replace("--", "-") + ".glb")
        if not path.exists():
            partial = path.with_suffix(".partial")
            subprocess.run([sys.executable, HERE / script, kind, partial, *arguments], check=True, stdout=sys.stderr)
            partial.rename(path)
        self.paths[scene] = str(path)

    def bench(self, scene: str, options: str = "") -> Report:
        if (scene, options) not in self.reports:
            out = self.folder / "report.json"
            command = ["bench", self.paths[scene], "--size", "2560x1440", "--samples", "1", "--json", str(out)]
            subprocess.run(
                [*self.program, *command, *options.split(), *self.options], check=True, stdout=subprocess.DEVNULL
            )
            self.reports[scene, options] = json.loads(out.read_text())
        return self.reports[scene, options]


def frame(*figures: str) -> Callable[[Report], str]:
    return lambda report: " / ".join(f"{report['gpu_ms'][figure]:.3f}" for figure in figures)


def passes(*names: str) -> Callable[[Report], str]:
    return lambda report: f"{sum(report['passes'][name]['median'] for name in names):.3f}"


def triangles(report: Report) -> str:
    return f"{report['triangles_drawn']['median'] / 1e6:.3g} M"


def instances(report: Report) -> str:
    return f"{report['instances_drawn']['median']:,}"


def owning(report: Report) -> str:
    return " / ".join(f"{share:.0%}" for share in report["owning_a_sample"].values())


def cpu(report: Report) -> str:
    return f"{report['cpu_ms']['median']:.3f}"


def load(report: Report) -> str:
    return f"{report['load_ms']:.0f}"


def memory(report: Report) -> str:
    return f"{report['gpu_memory_mb']:.0f}"


UP_TO_DEPTH = passes("upload", "clear", *CULLING, "raster_phase_one", "raster_phase_two")

# Each table's rows: a label, the options to run with, and the figure to show.
TABLES: dict[str, list[tuple[str, str, Callable[[Report], str]]]] = {
    "Frames": [
        ("Frame, median / p95", "", frame("median", "p95")),
        ("Frame with `--samples 4`", "--samples 4", frame("median")),
        ("Frame at 1920x1080", "--size 1920x1080", frame("median")),
        ("Frame at 3840x2160", "--size 3840x2160", frame("median")),
        ("Worst frame with `--history none`", "--history none", frame("max")),
        ("Worst frame with `--history turned`", "--history turned", frame("max")),
        ("CPU, to record and submit", "", cpu),
        ("Load", "", load),
        ("GPU memory (MB)", "", memory),
    ],
    "Passes": [
        ("Both culling phases and the pyramid", "", passes(*CULLING)),
        ("Clearing, and both phases' raster", "", passes("clear", "raster_phase_one", "raster_phase_two")),
        ("Shading", "", passes("shade")),
    ],
    "What is drawn": [
        ("Instances", "", instances),
        ("Triangles", "", triangles),
        ("Instances / meshlets / triangles that own a sample", "", owning),
        ("With `--culling instances`: instances", "--culling instances", instances),
        ("With `--culling instances`: triangles", "--culling instances", triangles),
        ("With `--culling instances`: frame", "--culling instances", frame("median")),
    ],
    "The hardware rasteriser": [
        ("Frame", "--raster hardware", frame("median")),
        ("Up to complete depth", "--raster hardware", UP_TO_DEPTH),
        ("Triangles", "--raster hardware", triangles),
        ("With `--culling instances`, the baseline: frame", BASELINE, frame("median")),
        ("The baseline's triangles", BASELINE, triangles),
    ],
}


def print_table(title: str, header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    print(f"\n## {title}\n\n| {' | '.join(header)} |\n{'|---' * len(header)}|")
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)


def other_row(suite: Suite, scene: str, options: str) -> list[str]:
    report = suite.bench(scene, options)
    unculled = frame("median")(suite.bench(scene, "--culling off")) if scene in MODELS else ""
    return [
        f"{scene}, `{options}`" if options else scene,
        frame("median", "p95")(report),
        unculled,
        triangles(report),
        cpu(report),
        load(report),
        memory(report),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--program", default=str(HERE.parent / "build/bin/cullis"), help="the command that runs cullis")
    parser.add_argument("--scenes", type=Path, default=HERE.parent / ".cache/bench")
    parser.add_argument("options", nargs="*", help="after --, more options for every run, such as --device")
    args = parser.parse_args()
    args.scenes.mkdir(parents=True, exist_ok=True)
    suite = Suite(args.program, args.scenes, args.options)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(suite.generate, RECIPES))

    print("{device}, {driver}".format_map(suite.bench("town")))
    for title, rows in TABLES.items():
        cells = (
            [label, *(show(suite.bench(scene, options)) for scene in MAIN_SCENES)] for label, options, show in rows
        )
        print_table(title, ["", *MAIN_SCENES], cells)
    others = [scene for scene in [*RECIPES, *MODELS] if scene in suite.paths and scene not in MAIN_SCENES]
    header = ["", "Frame, median / p95", "With `--culling off`", "Triangles", "CPU", "Load", "GPU memory (MB)"]
    cells = (other_row(suite, scene, options) for scene, options in [*((scene, "") for scene in others), FROM_INSIDE])
    print_table("Other scenes", header, cells)


if __name__ == "__main__":
    main()
