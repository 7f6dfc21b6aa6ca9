#!/usr/bin/env python3
"""Write a file of scattered cameras for `cullis capture --cameras`.

    cullis info model.glb --json info.json
    make_cameras.py info.json cameras.json [--count N] [--size WxH] [--seed N]

Every other camera looks at the scene from outside, and the rest stand within its bounds. No camera is near the one
before it, so culling has no history to gain from.
"""

import argparse
import json
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Vector = NDArray[np.float64]
UP = np.array([0.0, 1.0, 0.0])


def direction(rng: np.random.Generator, lowest_deg: float, highest_deg: float) -> Vector:
    turn, rise = rng.uniform(0, 2 * np.pi), np.radians(rng.uniform(lowest_deg, highest_deg))
    return np.array([np.cos(rise) * np.sin(turn), np.sin(rise), np.cos(rise) * np.cos(turn)])


def pose(eye: Vector, forward: Vector) -> list[list[float]]:
    """World from camera, with OpenCV's axes."""
    right = np.cross(forward, UP)
    right /= np.linalg.norm(right)
    rows: list[list[float]] = np.column_stack([right, np.cross(forward, right), forward, eye]).tolist()
    return [*rows, [0, 0, 0, 1]]


def make_cameras(bounds: dict[str, list[float]], count: int, size: list[int], seed: int) -> dict[str, Any]:
    rng = np.random.default_rng(seed)
    low, high = np.array(bounds["min"]), np.array(bounds["max"])
    centre, half = (low + high) / 2, (high - low) / 2
    width, height = size
    lens = {"fx": 0.8 * width, "fy": 0.8 * width, "cx": (width - 1) / 2, "cy": (height - 1) / 2}
    cameras = []
    for index in range(count):
        if index % 2 == 0:
            forward = direction(rng, -60, -5)
            eye = centre - forward * np.linalg.norm(half) * rng.uniform(1.1, 2)
        else:
            forward = direction(rng, -30, 10)
            eye = centre + half * rng.uniform(-0.6, 0.6, 3)
        cameras.append({"size": size, "world_from_camera": pose(eye, forward), **lens})
    return {"version": 1, "axes": "opencv", "pixel_centre": 0, "cameras": cameras}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("info", type=Path)
    parser.add_argument("out", type=Path)
    parser.add_argument("--count", type=int, default=1000)
    parser.add_argument("--size", type=lambda text: [int(side) for side in text.split("x")], default="640x480")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    if args.count < 1 or len(args.size) != 2:
        parser.error("--count must be at least 1, and --size such as 640x480")
    bounds = json.loads(args.info.read_text())["bounds"]
    if bounds is None:
        parser.error("the scene is empty")
    args.out.write_text(json.dumps(make_cameras(bounds, args.count, args.size, args.seed)))


if __name__ == "__main__":
    main()
