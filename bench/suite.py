#!/usr/bin/env python3
"""Run the benchmark suite and print the tables of docs/performance.md and docs/data-sets.md.

The scenes are generated once, into the folder --scenes. Public models come from the folder that the variable
CULLIS_MODELS names; without it, their rows are left out.
"""

import argparse
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path

from recipes import GEOMETRY, MODELS, SIZES, SURFACES
from runner import HERE, Report, Runner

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
CAPTURES = {
    "colour": "-o OUT/{}.png",
    "colour, depth and ids": "-o OUT/{}.png --depth OUT/{}-depth.npy --ids OUT/{}-ids.npy",
}
CAPTURE_STAGES = {
    "GPU": "gpu_ms",
    "Draw": "draw_ms",
    "Read back": "read_back_ms",
    "Encode": "encode_ms",
    "Write": "write_ms",
    "Rename": "rename_ms",
}


COMMANDS = (
    "info",
    "info --json OUT/info.json",
    "capture -o OUT/colour.png",
    "capture -o OUT/{}.png --depth OUT/{}.npy --frames 0:60",
    "check",
    "bench",
)


def frame(*figures: str) -> Callable[[Report], str]:
    return lambda report: " / ".join(f"{report['gpu_ms'][figure]:.3f}" for figure in figures)


def passes(*names: str) -> Callable[[Report], str]:
    return lambda report: f"{sum(report['passes'][name]['median'] for name in names):.3f}"


def triangles(report: Report) -> str:
    count = report["triangles_drawn"]["median"]
    return f"{count / 1e6:.3g} M" if count >= 1000 else str(count)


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


def other_row(runner: Runner, scene: str, options: str) -> list[str]:
    report = runner.bench(scene, options)
    unculled = frame("median")(runner.bench(scene, "--culling off")) if scene in MODELS else ""
    return [
        f"{scene}, `{options}`" if options else scene,
        frame("median", "p95")(report),
        unculled,
        triangles(report),
        cpu(report),
        load(report),
        memory(report),
    ]


def print_main_table(title: str, runner: Runner) -> None:
    runner.prepare(MAIN_SCENES)
    cells = (
        [label, *(show(runner.bench(scene, options)) for scene in MAIN_SCENES)]
        for label, options, show in MAIN_TABLES[title]
    )
    print_table(title, ["", *MAIN_SCENES], cells)


def print_other_table(runner: Runner) -> None:
    others = [scene for scene in GEOMETRY if scene not in MAIN_SCENES]
    runner.prepare(others)
    others += [model for model in MODELS if model in runner.paths]
    header = ["", "Frame, median / p95", "With `--culling off`", "Triangles", "CPU", "Load", "GPU memory (MB)"]
    cells = (other_row(runner, scene, options) for scene, options in [*((scene, "") for scene in others), FROM_INSIDE])
    print_table("Other scenes", header, cells)


def print_surface_table(runner: Runner) -> None:
    runner.prepare(SURFACES)
    cells = (
        [scene, *(show(runner.bench(scene, options)) for _, options, show in SURFACE_COLUMNS)] for scene in SURFACES
    )
    print_table("Textured, masked, blended and skinned scenes", ["", *(label for label, *_ in SURFACE_COLUMNS)], cells)


def print_light_table(runner: Runner) -> None:
    columns = [frame("median", "p95"), *map(passes, LIGHT_PASSES), cpu, memory]
    cells = ([f"`{run}`", *(show(runner.bench(*run.split(maxsplit=1))) for show in columns)] for run in LIGHT_RUNS)
    header = ["", "Frame, median / p95", *(f"`{name}`" for name in LIGHT_PASSES), "CPU", "GPU memory (MB)"]
    print_table("Lights, shadows and the crowd", header, cells)


def capture_row(runner: Runner, scene: str, what: str) -> list[str]:
    runs = sorted((runner.capture(scene, CAPTURES[what]) for _ in range(3)), key=lambda run: run["frames_per_second"])
    slowest, median, fastest = (f"{run['frames_per_second']:,.0f}" for run in runs)
    stages = (f"{runs[1][stage]:.2f}" for stage in CAPTURE_STAGES.values())
    totals = f"{runs[1]['run_s']:.1f}", f"{runs[1]['written_mb']:,.0f}"
    return [f"{scene}: {what}", f"{median} ({slowest} to {fastest})", *stages, *totals]


def print_capture_table(runner: Runner) -> None:
    header = ["", "Cameras a second", *CAPTURE_STAGES, "Whole run (s)", "Written (MB)"]
    cells = (capture_row(runner, scene, what) for scene in BUILDINGS if scene in runner.paths for what in CAPTURES)
    print_table("1,000 cameras", header, cells)


def command_row(runner: Runner, line: str) -> list[str]:
    command, _, options = line.partition(" ")
    runs = (runner.run(command, scene, options)[1] for scene in SIZES)
    return [f"`{line.replace('OUT/', '')}`", *(f"{run['run_s']:.2f}" for run in runs)]


def print_command_table(runner: Runner) -> None:
    runner.prepare(SIZES)
    print_table("Whole commands", ["Seconds", *SIZES], (command_row(runner, line) for line in COMMANDS))


def print_library_table(runner: Runner) -> None:
    print(f"\n## The libraries\n\n{runner.time_libraries()}", end="", flush=True)


TABLES: dict[str, Callable[[Runner], None]] = {
    "frames": partial(print_main_table, "Frames"),
    "passes": partial(print_main_table, "Passes"),
    "drawn": partial(print_main_table, "What is drawn"),
    "hardware": partial(print_main_table, "The hardware rasteriser"),
    "other": print_other_table,
    "surfaces": print_surface_table,
    "lights": print_light_table,
    "capture": print_capture_table,
    "commands": print_command_table,
    "libraries": print_library_table,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--program", default=str(HERE.parent / "build/bin/cullis"), help="the command that runs cullis")
    parser.add_argument("--scenes", type=Path, default=HERE.parent / ".cache/bench")
    parser.add_argument("--tables", nargs="+", choices=TABLES, default=TABLES, help="print only these")
    parser.add_argument("--device", default="gpu", help="as for cullis")
    args = parser.parse_args()
    args.scenes.mkdir(parents=True, exist_ok=True)
    runner = Runner(args.program, args.scenes, args.device)
    print("{device}, {driver}".format_map(runner.bench("town")))
    for table in args.tables:
        TABLES[table](runner)


if __name__ == "__main__":
    main()
