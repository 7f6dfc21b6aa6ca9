"""City, forest and plant. Each fills a layout, and returns the camera's view in each frame."""

import math

from glb import FRAMES
from layout import Layout, View
from solids import Point, Solid, ball, box, lathe, quad, surface

PROGRESS = [frame / (FRAMES - 1) for frame in range(FRAMES)]


def city(layout: Layout, size: float) -> list[View]:
    rng, blocks, pitch = layout.rng, max(2, round(20 * math.sqrt(size))), 50.0
    half = blocks * pitch / 2
    ground = layout.mesh(quad((-25, 0, 25), (50, 0, 0), (0, 0, -50), 2))
    buildings = [layout.mesh(box(11, h, 11, cuts=3) + box(4, 2, 4, (0, h, 0))) for h in (4, 6, 8, 11, 18)]
    props = [
        layout.mesh(solid)
        for solid in (
            box(0.5, 0.5, 0.5),
            box(0.4, 1.1, 0.3),
            box(0.9, 0.3, 0.9),
            lathe(6, 1, 0.7, lambda v: 0.22 - 0.2 * v),
            lathe(8, 1, 0.9, lambda v: 0.1),
            box(1.6, 0.45, 0.5) + box(1.6, 0.5, 0.1, (0, 0.45, -0.2)),
            lathe(6, 1, 2.4, lambda v: 0.04) + box(0.6, 0.6, 0.05, (0, 2.0, 0)),
            lathe(8, 2, 0.9, lambda v: 0.3 + 0.05 * math.sin(math.pi * v)),
            lathe(6, 1, 4.0, lambda v: 0.06) + ball(5, 3, 0.2, (0, 4, 0)),
            ball(6, 4, 0.5),
            box(1.7, 0.7, 4, (0, 0.2, 0), 2) + box(1.5, 0.5, 2, (0, 0.9, 0)),
            lathe(4, 1, 2.0, lambda v: 0.15) + ball(12, 8, 1.1, (0, 1.8, 0)),
        )
    ]
    for i in range(blocks):
        for j in range(blocks):
            x, z = (i + 0.5) * pitch - half, (j + 0.5) * pitch - half
            layout.place(ground, (x, 0, z))
            for dx in (-6.0, 6.0):
                for dz in (-6.0, 6.0):
                    layout.place(rng.choice(buildings), (x + dx, 0, z + dz), rng.randrange(4) * math.tau / 4)
            for _ in range(620):
                dx = dz = 0.0
                while max(abs(dx), abs(dz)) < 13:
                    dx, dz = rng.uniform(-25, 25), rng.uniform(-25, 25)
                layout.scatter(props, x + dx, 0, z + dz)
    bearings = [(0.55 + 0.45 * t, half * (0.36 - 0.2 * t * t)) for t in PROGRESS]
    return [
        (
            (1.45 * half * math.sin(a), h, 1.45 * half * math.cos(a)),
            (0.25 * half * math.sin(a), 0, 0.25 * half * math.cos(a)),
        )
        for a, h in bearings
    ]


def forest(layout: Layout, size: float) -> list[View]:
    rng, half = layout.rng, 400 * math.sqrt(size)

    def height(x: float, z: float) -> float:
        return 9 * math.sin(x / 70) * math.cos(z / 90) + 2 * math.sin(x / 23 + z / 31)

    def land(u: float, v: float) -> Point:
        x, z = (2 * u - 1) * half, (1 - 2 * v) * half
        return (x, height(x, z), z)

    def tree(h: float, clumps: int) -> Solid:
        solid = lathe(10, 12, h, lambda v: 0.3 * (1.05 - v))
        for _ in range(clumps):
            up, turn = rng.uniform(0.3, 1), rng.uniform(0, math.tau)
            reach = rng.uniform(0.2, 1) * 0.4 * h * (1.1 - up)
            solid += ball(5, 3, rng.uniform(0.15, 0.4), (reach * math.sin(turn), up * h, reach * math.cos(turn)))
        return solid

    layout.place(layout.mesh(surface(256, 256, land)), (0, 0, 0))
    trees = [layout.mesh(tree(h, clumps)) for h, clumps in ((7, 80), (9, 120), (11, 160), (14, 220))]
    scrub = [layout.mesh(tree(1.2, 6)), layout.mesh(ball(14, 9, 0.5, (0, -0.4, 0)))]
    for meshes, count in ((trees, 20_000), (scrub, 80_000)):
        for _ in range(round(count * size)):
            x, z = rng.uniform(-half, half), rng.uniform(-half, half)
            layout.scatter(meshes, x, height(x, z), z)
    eyes = [(20 * math.sin(3 * t), half * (0.9 - 0.15 * t), 2 + 24 * t * t, t - 0.5) for t in PROGRESS]
    return [
        ((x, height(x, z) + y, z), (x + 50 * math.sin(a), height(x, z) + y - 3, z - 50 * math.cos(a)))
        for x, z, y, a in eyes
    ]


def plant(layout: Layout, size: float) -> list[View]:
    rng, bays, pitch = layout.rng, 2 * max(1, round(6 * math.sqrt(size))), 20.0
    half = bays * pitch / 2

    def turned(sides: int, rings: int, h: float, r: float, ribs: int) -> Solid:
        def radius(v: float) -> float:
            return r * (0.92 + 0.08 * math.cos(math.tau * ribs * v)) * min(1, 0.01 + 4 * math.sqrt(v * (1 - v)))

        return lathe(sides, rings, h, radius)

    slab = layout.mesh(box(pitch, 0.3, pitch, (0, -0.3, 0)))
    wall = layout.mesh(box(12, 6.7, 0.3))
    tanks = [layout.mesh(turned(192, 128, 5, 1.6, 9)), layout.mesh(turned(128, 96, 3.5, 1.1, 14))]
    valves = [layout.mesh(turned(48, 32, h, r, 3)) for h, r in ((0.9, 0.25), (0.5, 0.3), (1.4, 0.18))]
    bolt = layout.mesh(turned(12, 10, 0.12, 0.04, 2))
    pipe = layout.mesh(lathe(32, 1, pitch, lambda v: 0.08, (0, -pitch / 2, 0)))
    for floor in (0.0, 7.0, 14.0):
        for i in range(bays):
            for j in range(bays):
                x, z = (i + 0.5) * pitch - half, (j + 0.5) * pitch - half
                layout.place(slab, (x, floor, z))
                if rng.random() < 0.5:
                    layout.place(wall, (x, floor, z + 7), rng.randrange(2) * math.tau / 4)
                for meshes, count in ((tanks, 3), (valves, 60), ([bolt], 380)):
                    for _ in range(count):
                        layout.scatter(meshes, x + rng.uniform(-7, 7), floor, z + rng.uniform(-7, 7))
                for k in range(20):
                    along_x, offset = k % 2, rng.uniform(-9, 9)
                    at = (x + offset * (1 - along_x), floor + rng.uniform(5.4, 6.4), z + offset * along_x)
                    layout.place(pipe, at, along_x * math.tau / 4, pitch=math.tau / 4)
    eyes = [(half * (0.9 - 0.4 * t), 0.9 * math.sin(math.tau * t)) for t in PROGRESS]
    return [((0, 8.8, z), (20 * math.sin(a), 8.6, z - 20 * math.cos(a))) for z, a in eyes]
