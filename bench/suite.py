#!/usr/bin/env python3
"""Run the benchmark suite and print the tables of docs/performance.md and docs/data-sets.md.

The scenes are generated once, into the folder --scenes. Public models come from the folder that the variable
CULLIS_MODELS names; without it, their rows are left out.
"""

import argparse
import json
import os
import shlex
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

HERE = Path(__file__).parent
Report = dict[str, Any]

# Each scene's generator, and the arguments that follow the file's name.
GEOMETRY = {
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
SURFACES = {
    "textured, 400 urns": "make_scale_scene.py textured --count 400",
    "textured, 250,000 urns": "make_scale_scene.py textured",
    "masked, 100 trees": "make_scale_scene.py masked --count 100",
    "masked, 10,000 trees": "make_scale_scene.py masked",
    "blended, 100 trees": "make_scale_scene.py foliage --count 100",
    "blended, 10,000 trees": "make_scale_scene.py foliage",
    "blended, 4 glass buildings": "make_scale_scene.py glass --count 4",
    "blended, 1,000 glass buildings": "make_scale_scene.py glass",
    "blended, 4 full layers": "make_scale_scene.py layers --count 4",
    "blended, 32 full layers": "make_scale_scene.py layers",
    "skinned, 100 characters": "make_scale_scene.py crowd --count 100",
    "skinned, 10,000 characters": "make_scale_scene.py crowd",
}
RECIPES = GEOMETRY | SURFACES
MODELS = {
    "Duplex": "buildings/Duplex.glb",
    "Schependomlaan": "buildings/Schependomlaan.glb",
    "FlightHelmet": "FlightHelmet/FlightHelmet.gltf",
}
MAIN_SCENES = ("city", "forest", "plant", "town")
CULLING = ("cull_phase_one", "depth_pyramid", "cull_phase_two")
FROM_INSIDE = ("city, 4 M instances", "--eye=0,40,-1000 --target=0,0,-1200")
BASELINE = "--raster hardware --culling instances"
LIGHT_PASSES = ("upload", "froxels", "shadow_structures", "shadow_mask", "shade")
LIGHT_RUNS = (
    "town",
    "town-night",
    "town-night --froxel-lights off --frames 300:310",
    "town --crowd on",
    "town --shadows on",
    "town --shadows on --crowd on --crowd-form proxies",
    "town --shadows on --crowd on --crowd-form instances",
    "town-night --shadows on --crowd on",
    "town-night --shadows on --crowd on --samples 4",
)
BUILDINGS = ("Duplex", "Schependomlaan")
CAPTURES = {"colour": "-o {}.png", "colour, depth and ids": "-o {}.png --depth {}-depth.npy --ids {}-ids.npy"}
CAPTURE_STAGES = {
    "GPU": "gpu_ms",
    "Draw": "draw_ms",
    "Read back": "read_back_ms",
    "Encode": "encode_ms",
    "Write": "write_ms",
    "Rename": "rename_ms",
}


class Suite:
    def __init__(self, program: str, folder: Path, options: Sequence[str]) -> None:
        self.program = shlex.split(program)
        self.folder = folder
        self.options = options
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
                [*self.program, *command, *options.split(), *self.options], check=True, stdout=subprocess.DEVNULL
            )
            self.reports[scene, options] = json.loads(out.read_text())
        return self.reports[scene, options]

    def capture(self, scene: str, outputs: str) -> Report:
        """Captures 1,000 scattered cameras at 640x480, into a folder that is then removed."""
        info, cameras = self.folder / "info.json", self.folder / "cameras.json"
        path = self.paths[scene]
        subprocess.run([*self.program, "info", path, "--json", info], check=True, stdout=subprocess.DEVNULL)
        subprocess.run([sys.executable, HERE / "make_cameras.py", info, cameras], check=True)
        with tempfile.TemporaryDirectory(dir=self.folder) as folder:
            names = [word.replace("{}", f"{folder}/{{}}") for word in outputs.split()]
            command = [*self.program, "capture", path, "--cameras", str(cameras), "--timings", *names, *self.options]
            start = time.perf_counter()
            timings = subprocess.check_output(command, text=True)
            report = {"run_s": time.perf_counter() - start}
            report["written_mb"] = sum(file.stat().st_size for file in Path(folder).iterdir()) / 1e6
        return report | {name: float(value) for name, value in map(str.split, timings.splitlines())}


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

# A label, the options to run with, and the figure to show.
Figure = tuple[str, str, Callable[[Report], str]]

# The rows of each table that has a column for each of the main scenes.
MAIN_TABLES: dict[str, list[Figure]] = {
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
SURFACE_COLUMNS: list[Figure] = [
    ("Frame, median / p95", "", frame("median", "p95")),
    ("With `--samples 4`", "--samples 4", frame("median")),
    ("With `--raster hardware`", "--raster hardware", frame("median")),
    ("Deforming", "", passes("deform")),
    ("Blending", "", passes("blend")),
    ("Triangles", "", triangles),
    ("CPU", "", cpu),
    ("Load", "", load),
    ("GPU memory (MB)", "", memory),
]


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


def print_main_table(title: str, suite: Suite) -> None:
    suite.prepare(MAIN_SCENES)
    cells = (
        [label, *(show(suite.bench(scene, options)) for scene in MAIN_SCENES)]
        for label, options, show in MAIN_TABLES[title]
    )
    print_table(title, ["", *MAIN_SCENES], cells)


def print_other_table(suite: Suite) -> None:
    others = [scene for scene in GEOMETRY if scene not in MAIN_SCENES]
    suite.prepare(others)
    others += [model for model in MODELS if model in suite.paths]
    header = ["", "Frame, median / p95", "With `--culling off`", "Triangles", "CPU", "Load", "GPU memory (MB)"]
    cells = (other_row(suite, scene, options) for scene, options in [*((scene, "") for scene in others), FROM_INSIDE])
    print_table("Other scenes", header, cells)


def print_surface_table(suite: Suite) -> None:
    suite.prepare(SURFACES)
    cells = (
        [scene, *(show(suite.bench(scene, options)) for _, options, show in SURFACE_COLUMNS)] for scene in SURFACES
    )
    print_table("Textured, masked, blended and skinned scenes", ["", *(label for label, *_ in SURFACE_COLUMNS)], cells)


def print_light_table(suite: Suite) -> None:
    columns = [frame("median", "p95"), *map(passes, LIGHT_PASSES), cpu, memory]
    cells = ([f"`{run}`", *(show(suite.bench(*run.split(maxsplit=1))) for show in columns)] for run in LIGHT_RUNS)
    header = ["", "Frame, median / p95", *(f"`{name}`" for name in LIGHT_PASSES), "CPU", "GPU memory (MB)"]
    print_table("Lights, shadows and the crowd", header, cells)


def capture_row(suite: Suite, scene: str, what: str) -> list[str]:
    runs = sorted((suite.capture(scene, CAPTURES[what]) for _ in range(3)), key=lambda run: run["frames_per_second"])
    slowest, median, fastest = (f"{run['frames_per_second']:,.0f}" for run in runs)
    stages = (f"{runs[1][stage]:.2f}" for stage in CAPTURE_STAGES.values())
    totals = f"{runs[1]['run_s']:.1f}", f"{runs[1]['written_mb']:,.0f}"
    return [f"{scene}: {what}", f"{median} ({slowest} to {fastest})", *stages, *totals]


def print_capture_table(suite: Suite) -> None:
    header = ["", "Cameras a second", *CAPTURE_STAGES, "Whole run (s)", "Written (MB)"]
    cells = (capture_row(suite, scene, what) for scene in BUILDINGS if scene in suite.paths for what in CAPTURES)
    print_table("1,000 cameras", header, cells)


TABLES: dict[str, Callable[[Suite], None]] = {
    "frames": partial(print_main_table, "Frames"),
    "passes": partial(print_main_table, "Passes"),
    "drawn": partial(print_main_table, "What is drawn"),
    "hardware": partial(print_main_table, "The hardware rasteriser"),
    "other": print_other_table,
    "surfaces": print_surface_table,
    "lights": print_light_table,
    "capture": print_capture_table,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--program", default=str(HERE.parent / "build/bin/cullis"), help="the command that runs cullis")
    parser.add_argument("--scenes", type=Path, default=HERE.parent / ".cache/bench")
    parser.add_argument("--tables", nargs="+", choices=TABLES, default=TABLES, help="print only these")
    parser.add_argument("options", nargs="*", help="after --, more options for every run, such as --device")
    args = parser.parse_args()
    args.scenes.mkdir(parents=True, exist_ok=True)
    suite = Suite(args.program, args.scenes, args.options)
    print("{device}, {driver}".format_map(suite.bench("town")))
    for table in args.tables:
        TABLES[table](suite)


if __name__ == "__main__":
    main()
