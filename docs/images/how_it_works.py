"""Makes the pictures of docs/how-it-works.md, beside this file. The argument is the path of the cullis program."""

import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

SIZE = (640, 360)
EMPTY = 0xFFFFFFFF
STREET = ["--eye=0.4,2.4,434", "--target=-6,24,296", "--fov=52"]

# The map looks straight down on the street, whose camera then looks to the right.
MAP_CENTRE_Z = 300
MAP_HEIGHT = 180
MAP = [f"--eye=0,400,{MAP_CENTRE_Z}", f"--target=0,0,{MAP_CENTRE_Z}", "--up=-1,0,0", f"--ortho={MAP_HEIGHT}"]


def capture(camera: list[str]) -> tuple[Image.Image, NDArray[np.float32], NDArray[np.uint32]]:
    """Gives the town's colour, depth and ids."""
    with tempfile.TemporaryDirectory() as folder:
        colour, depth, ids = (Path(folder, name) for name in ("colour.png", "depth.npy", "ids.npy"))
        outputs = [f"--output={colour}", f"--depth={depth}", f"--ids={ids}"]
        subprocess.run([sys.argv[1], "capture", "town", f"--size={SIZE[0]}x{SIZE[1]}", *camera, *outputs], check=True)
        return Image.open(colour).convert("RGB"), np.load(depth), np.load(ids)


def farthest(distances: NDArray[np.float32], side: int) -> NDArray[np.float32]:
    """Each pixel takes the greatest distance in its aligned square, whose side divides the image's."""
    texels = distances.reshape(-1, side, SIZE[0] // side, side).max(axis=(1, 3))
    return np.asarray(texels.repeat(side, axis=0).repeat(side, axis=1))


def in_grey(distances: NDArray[np.float32]) -> Image.Image:
    """White at 5 m and nearer, and black from 400 m on."""
    share = np.interp(np.log(distances), np.log([5, 400]), [1, 0])
    return Image.fromarray((255 * share).astype(np.uint8))


def on_map(x: float, z: float) -> tuple[float, float]:
    scale = SIZE[1] / MAP_HEIGHT
    return SIZE[0] / 2 + (MAP_CENTRE_Z - z) * scale, SIZE[1] / 2 + x * scale


def map_of(seen: NDArray[np.uint32]) -> Image.Image:
    """The town in grey, with some instances in orange, and a dot at the street's camera."""
    colour, _, ids = capture(MAP)
    grey = np.asarray(colour.convert("L"))[..., None] / 255
    tint = np.where(np.isin(ids, seen[seen != EMPTY])[..., None], [255, 130, 20], [235, 235, 235])
    picture = Image.fromarray((tint * (0.4 + 0.6 * np.sqrt(grey))).astype(np.uint8))
    ImageDraw.Draw(picture).circle(on_map(0.4, 434), 5, fill=(0, 70, 255), outline="white")
    return picture


def save(picture: Image.Image, name: str) -> None:
    picture.save(Path(__file__).with_name(name), optimize=True)


def main() -> None:
    colour, depth, ids = capture(STREET)
    distances = np.where(depth > 0, depth, np.float32(np.inf))
    save(colour, "street.png")
    save(in_grey(distances), "street-depth.png")
    save(in_grey(farthest(distances, 8)), "street-pyramid.png")
    save(map_of(ids), "street-seen.png")
    print(f"{len(np.unique(ids[ids != EMPTY]))} instances cover a pixel's centre")


if __name__ == "__main__":
    main()
