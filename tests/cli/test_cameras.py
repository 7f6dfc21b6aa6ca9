import json

import numpy as np
import pytest
from PIL import Image
from scenes import write_quads, write_receding_quad

LENS = {"size": [64, 48], "fx": 70, "fy": 55, "cx": 25.25, "cy": 29.5}
AHEAD = LENS | {"world_from_camera": np.diag([1, -1, -1, 1]).tolist()}
OUTPUTS = ["-o", "{}.png", "--depth", "{}.npy"]


@pytest.fixture(autouse=True)
def scene(tmp_path):
    write_receding_quad(tmp_path / "a.gltf")


def write_cameras(folder, listed, /, encoding="utf-8", **more):
    document = {"version": 1, "axes": "opencv", "pixel_centre": 0, "cameras": listed} | more
    (folder / "in.json").write_text(json.dumps(document), encoding=encoding)


def looking_at_the_quad(eye):
    """World from camera, with OpenCV's axes, rolled a little."""
    forward = np.subtract([0, 0, -4], eye)
    right = np.cross(forward, [0.2, 1, 0])
    axes = [axis / np.linalg.norm(axis) for axis in (right, np.cross(forward, right), forward)]
    return np.vstack([np.column_stack([*axes, eye]), [0, 0, 0, 1]])


def unproject(depth, camera, world_from_opencv, pixel_centre):
    """The world's point at each pixel, as docs/data-sets.md has it."""
    v, u = np.indices(depth.shape)
    if "fx" in camera:
        x = (u + pixel_centre - camera["cx"]) / camera["fx"] * depth
        y = (v + pixel_centre - camera["cy"]) / camera["fy"] * depth
    else:
        height, width = depth.shape
        x = (u + 0.5 - width / 2) * camera["ortho_height"] / height
        y = (v + 0.5 - height / 2) * camera["ortho_height"] / height
    return np.stack([x, y, depth, np.ones_like(x)], axis=-1) @ world_from_opencv[:3].T


def files_in(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize(
    ("axes", "pixel_centre", "raster"),
    [("opencv", 0, "compute"), ("opencv", 0.5, "hardware"), ("opengl", 0.5, "compute")],
)
def test_depth_unprojects_onto_the_quad_and_fills_it(cullis, tmp_path, axes, pixel_centre, raster):
    poses = [looking_at_the_quad(eye) for eye in ([3, 2, 0], [-2, -3, -1], [2, -1, -1])]
    stated = [pose @ np.diag([1, -1, -1, 1]) if axes == "opengl" else pose for pose in poses]
    cameras = [
        LENS | {"world_from_camera": stated[0].tolist()},
        LENS | {"camera_from_world": np.linalg.inv(stated[1])[:3].tolist(), "size": [50, 60]},
        {"world_from_camera": stated[2].tolist(), "size": [40, 30], "ortho_height": 3},
    ]
    write_cameras(tmp_path, cameras, axes=axes, pixel_centre=pixel_centre)
    cullis.draw("capture", "a.gltf", "--cameras", "in.json", "--depth", "{}.npy", "--raster", raster)

    for index, (camera, pose) in enumerate(zip(cameras, poses, strict=True)):
        depth = np.load(tmp_path / f"{index}.npy")
        assert list(depth.shape) == camera["size"][::-1]
        points = unproject(depth, camera, pose, pixel_centre)[depth > 0]
        # Half a pixel's error would move them by 0.02.
        np.testing.assert_allclose(points[:, 2], -4, atol=1e-3)
        np.testing.assert_allclose([points[:, :2].min(axis=0), -points[:, :2].max(axis=0)], -1, atol=0.03)


def test_an_off_centre_camera_shades_as_a_crop_of_a_wider_one(cullis, tmp_path):
    shiny = [{"pbrMetallicRoughness": {"roughnessFactor": 0.3}}]
    write_quads(tmp_path / "shiny.gltf", [{"mesh": 0, "translation": [0, 0, -3]}], materials=shiny)
    wide = AHEAD | {"cx": 31.5, "cy": 23.5}
    write_cameras(tmp_path, [wide, wide | {"size": [32, 32], "cx": 31.5 - 30, "cy": 23.5 - 2}])
    cullis.draw("capture", "shiny.gltf", "--cameras", "in.json", "-o", "{}.png")
    whole, crop = (np.asarray(Image.open(tmp_path / f"{index}.png")).astype(int) for index in range(2))
    np.testing.assert_allclose(crop, whole[2:34, 30:62], atol=1)


def test_each_camera_has_its_own_frame_and_names_its_files(cullis, tmp_path):
    frames = {"late {}": 6, 'Tür "1"': 0, "half": 3.0}
    pose = AHEAD["world_from_camera"]
    cameras = [{"name": name, "frame": n, "world_from_camera": pose, "ortho_height": 1} for name, n in frames.items()]
    write_cameras(tmp_path, cameras, encoding="utf-8-sig")
    result = cullis.draw(
        "capture", "a.gltf", "--cameras", "in.json", "--size", "1x1", "--depth", "d{}-{name}.npy", "--timings"
    )
    distances = {path.name: np.load(path).item() for path in tmp_path.glob("*.npy")}
    assert distances == pytest.approx({"d0-late {}.npy": 8, 'd1-Tür "1".npy': 4, "d2-half.npy": 6}, rel=1e-5)
    used = json.loads((tmp_path / "d-cameras-used.json").read_text())["cameras"]
    assert {camera["name"]: camera["frame"] for camera in used} == frames
    assert float(dict(map(str.split, result.stdout.splitlines()))["frames_per_second"]) > 0


def test_the_cameras_used_are_rigid_and_feed_back_to_equal_bytes(cullis, tmp_path):
    pose = looking_at_the_quad([3, 2, 0])
    cameras = [
        LENS | {"world_from_camera": pose.round(3).tolist(), "fx": 70.1234, "cx": 0.1},
        {"camera_from_world": np.linalg.inv(pose).astype(np.float32).tolist(), "ortho_height": 3, "size": [64, 48]},
    ]
    write_cameras(tmp_path, cameras)
    for source, folder in ("in.json", "first"), ("first/cameras-used.json", "second"):
        (tmp_path / folder).mkdir()
        cullis.draw("capture", "a.gltf", "--cameras", source, "-o", folder + "/{}.png", "--depth", folder + "/{}.npy")
    assert len(files_in(tmp_path / "first")) == 5
    assert files_in(tmp_path / "first") == files_in(tmp_path / "second")
    for camera in json.loads((tmp_path / "first/cameras-used.json").read_text())["cameras"]:
        used = np.array(camera["world_from_camera"])
        np.testing.assert_allclose(used, pose, atol=1e-3)
        np.testing.assert_allclose(used[:3, :3].T @ used[:3, :3], np.eye(3), atol=1e-12)


@pytest.mark.parametrize("view", [[], ["--eye", "3,2,1"], ["--eye", "3,2,1", "--ortho", "4"]])
def test_any_capture_can_save_cameras_that_give_its_images_again(cullis, tmp_path, view):
    cullis.draw("capture", "a.gltf", *OUTPUTS, "--size", "32x24", "--frames", "0:3", *view, "--save-cameras", "c.json")
    first = files_in(tmp_path)
    cullis.draw("capture", "a.gltf", *OUTPUTS, "--cameras", "c.json")
    assert files_in(tmp_path) == first | {"cameras-used.json": first["c.json"]}


def test_the_input_is_left_alone_when_it_has_the_name_of_the_cameras_used(cullis, tmp_path):
    write_cameras(tmp_path, [AHEAD])
    path = (tmp_path / "in.json").rename(tmp_path / "cameras-used.json")
    before = path.read_bytes()
    cullis.draw("capture", "a.gltf", "--cameras", path, *OUTPUTS)
    assert path.read_bytes() == before


def assert_refused(cullis, options, words):
    before = files_in(cullis.folder)
    # With no driver, only what is checked before the device starts can give this status.
    result = cullis.run("capture", "a.gltf", "--cameras", "in.json", *options, env={"VK_DRIVER_FILES": "none.json"})
    assert (result.returncode, result.stderr.count("\n")) == (2, 1), result.stderr
    assert words in result.stderr
    assert files_in(cullis.folder) == before


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"world_from_camera": np.diag([1.01, 1, 1, 1]).tolist()}, "the pose is not rigid: it scales"),
        ({"world_from_camera": np.diag([1, -1, 1, 1]).tolist()}, "the pose is not rigid: it mirrors"),
        ({"world_from_camera": looking_at_the_quad([1, 2, 3]).T.tolist()}, "the pose's last row is not 0, 0, 0, 1; "),
        ({"world_from_camera": np.eye(4).ravel().tolist()}, "the pose must be a list of 4 rows"),
        ({"world_from_camera": [[1, 0, 0, 1e30], [0, 1, 0, 0], [0, 0, 1, 0]]}, "it is past the limit"),
        ({"camera_from_world": np.eye(4).tolist()}, "it needs one pose"),
        ({"k1": 0.1}, 'unknown key "k1"'),
        ({"ortho_height": 2}, "it needs one lens"),
        ({"cy": None}, '"cy" is missing'),
        ({"fx": -70}, '"fx" must be a number from'),
        ({"fy": "55"}, '"fy" must be a number from'),
        ({"near": 0}, "the near distance"),
        ({"far": 9}, '"far" is for orthographic cameras'),
        ({"frame": 1.5}, '"frame" must be a whole number'),
        ({"frame": -1}, '"frame" must be a whole number'),
        ({"size": None}, 'it has no "size"'),
        ({"size": [64]}, '"size" must be [width, height]'),
        ({"size": [0, 4]}, "cannot draw 0x4"),
    ],
)
def test_a_bad_camera_is_named_with_its_fault(cullis, tmp_path, change, words):
    bad = {key: value for key, value in (AHEAD | change).items() if value is not None}
    write_cameras(tmp_path, [AHEAD, bad | {"name": "door\n"}])
    assert_refused(cullis, OUTPUTS, f"in.json: camera 1 'door\\x0a': {words}")


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"version": 2, "lenses": []}, "it is version 2"),
        ({"axes": "blender"}, '"axes" must be'),
        ({"pixel_centre": 1}, '"pixel_centre" must'),
        ({"frames": []}, 'unknown key "frames"'),
        ({"cameras": []}, '"cameras" must be a list of at least one'),
        ({"cameras": [3]}, "camera 0: it must be an object"),
        ({"cameras": [AHEAD | {"name": 3}]}, 'camera 0: "name" must be text'),
        ({"cameras": [AHEAD | {"fx": float("nan")}]}, "it is not JSON: parse error at line 1"),
        ({"encoding": "utf-16"}, "it starts as UTF-16 does"),
    ],
)
def test_a_bad_file_is_refused(cullis, tmp_path, change, words):
    write_cameras(tmp_path, [AHEAD], **change)
    assert_refused(cullis, OUTPUTS, f"in.json: {words}")


@pytest.mark.parametrize(
    ("name", "options", "words"),
    [
        ("b", "-o x.png", "needs {} or {name}"),
        ("b", "-o {}.png --size 8x8", "its size is 64x48, and --size is 8x8"),
        ("b", "-o {}.png --save-cameras ./in.json", "--cameras reads it"),
        ("in", "--depth {name}.json", "camera 1 'in': cannot write in.json: --cameras reads it"),
        ("a", "-o {name}.png", "camera 1 'a': a.png is named for two outputs"),
        ("", "-o {name}.png", 'camera 1: {name} needs it to have a "name"'),
        ("../b", "-o {name}.png", "a name that suits a file"),
    ],
)
def test_options_that_do_not_suit_the_cameras_are_refused(cullis, tmp_path, name, options, words):
    write_cameras(tmp_path, [AHEAD | {"name": "a"}, AHEAD | {"name": name}])
    assert_refused(cullis, options.split(), words)
