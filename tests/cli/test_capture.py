import numpy as np
import pytest
from PIL import Image
from scenes import write_quads, write_receding_quad

EMPTY = 0xFFFFFFFF


@pytest.fixture
def receding(tmp_path):
    return write_receding_quad(tmp_path / "receding.gltf")


@pytest.mark.parametrize("raster", ["compute", "hardware"])
def test_colour_depth_and_ids_show_the_scene_top_row_first_with_ids_depth_first(cullis, tmp_path, raster):
    nodes = [
        {"children": [2], "translation": [0, 0, -4]},
        {"mesh": 0, "translation": [3, -3, -8]},
        {"mesh": 0, "translation": [-3, 3, 0]},
        {"camera": 0},
    ]
    scene = write_quads(tmp_path / "two.gltf", nodes)
    cullis.draw(
        "capture", scene, "-o", "c.png", "--depth", "d.npy", "--ids", "i.npy", "--size", "32x16", "--raster", raster
    )

    expected = np.full((16, 32), EMPTY, np.uint32)
    expected[0:4, 8:12] = 0
    expected[10:12, 18:20] = 1
    ids, depth = np.load(tmp_path / "i.npy"), np.load(tmp_path / "d.npy")
    assert (ids.dtype, depth.dtype) == (np.uint32, np.float32)
    np.testing.assert_array_equal(ids, expected)
    np.testing.assert_allclose(depth, np.select([expected == 0, expected == 1], [4, 8]), rtol=1e-6)
    colour = np.asarray(Image.open(tmp_path / "c.png")).astype(int)
    np.testing.assert_array_equal(colour[..., 0] > colour[..., 2] + 50, expected != EMPTY)


def test_depth_is_at_pixel_centres_unless_every_sample_is_asked_for(cullis, tmp_path):
    # The quad's left edge is 0.4 of the way across the only pixel.
    scene = write_quads(tmp_path / "edge.gltf", [{"mesh": 0, "translation": [0.8, 0, -1]}, {"camera": 0}])
    cullis.draw("capture", scene, "--size", "1x1", "--depth", "centre.npy")
    cullis.draw("capture", scene, "--size", "1x1", "--depth", "all.npy", "--per-sample")
    np.testing.assert_allclose(np.load(tmp_path / "centre.npy"), [[1]], rtol=1e-6)
    np.testing.assert_allclose(np.load(tmp_path / "all.npy"), [[[0, 1, 0, 1]]], rtol=1e-6)


def test_a_range_of_frames_plays_the_animation_into_numbered_files(cullis, tmp_path, receding):
    cullis.draw("capture", receding, "--size", "9x9", "--frames", "3:11", "--depth", "d{}.npy")
    distances = {path.name: np.load(path)[4, 4] for path in tmp_path.glob("d*.npy")}
    assert distances == pytest.approx({f"d{n}.npy": 4 + 4 * min(n, 6) / 6 for n in range(3, 11)})


@pytest.mark.parametrize(
    ("options", "distance"),
    [
        ([], 4),
        (["--animation", "none"], 2),
        (["--animation", "recede", "--frames", "6"], 8),
        (["--animation", "0", "--camera", "wide"], 4),
        (["--eye", "0, 0, +3", "--target", "0,0,-1"], 7),
        (["--eye=-0.5,0,1", "--target", "-0.5,0,0", "--ortho", "2"], 5),
        (["--near", "5"], 0),
        (["--eye", "0,5,-3", "--target", "0,0,-3", "--fov", "1"], 0),
    ],
)
def test_options_choose_the_animation_and_the_camera(cullis, tmp_path, receding, options, distance):
    cullis.draw("capture", receding, "--size", "9x9", "--depth", "d.npy", *options)
    assert np.load(tmp_path / "d.npy")[4, 4] == pytest.approx(distance, rel=1e-5)


@pytest.mark.parametrize("scale", [1e-4, 1, 1e5])
def test_a_scene_of_any_size_without_a_camera_is_framed(cullis, tmp_path, scale):
    scene = write_quads(tmp_path / "far.gltf", [{"mesh": 0, "translation": [1e6, 0, 0], "scale": [scale] * 3}])
    cullis.draw("capture", scene, "--size", "64x48", "--ids", "i.npy")
    drawn = np.load(tmp_path / "i.npy") == 0
    assert drawn.mean() > 0.1
    assert drawn.sum() == drawn[1:-1, 1:-1].sum()


def test_an_empty_scene_gives_an_empty_image(cullis, tmp_path):
    cullis.draw("capture", write_quads(tmp_path / "empty.gltf", [{}]), "--size", "4x4", "--ids", "i.npy", "-o", "c.png")
    assert (np.load(tmp_path / "i.npy") == EMPTY).all()


def test_a_frame_is_the_same_bytes_alone_in_a_range_and_without_culling(cullis, tmp_path):
    cullis.draw("capture", "town", "--size", "160x90", "--frames", "300:303", "-o", "range{}.png")
    cullis.draw("capture", "town", "--size", "160x90", "--frames", "302", "-o", "off.png", "--culling", "off")
    assert (tmp_path / "range302.png").read_bytes() == (tmp_path / "off.png").read_bytes()
    assert (tmp_path / "range302.png").read_bytes() != (tmp_path / "range300.png").read_bytes()


@pytest.mark.parametrize("view", [["--show", "phase"], ["--freeze", "0,0,0:0,0,-1", "--eye", "9,0,0"]])
def test_a_picture_of_the_culling_is_the_same_bytes_alone_and_in_a_range(cullis, tmp_path, view):
    nodes = [{"mesh": 0, "translation": [0, 0, -1]}, {"mesh": 0, "translation": [0, 0, -9]}, {"camera": 0}]
    command = ["capture", write_quads(tmp_path / "hidden.gltf", nodes), "--size", "32x32", *view]
    cullis.draw(*command, "--frames", "0:6", "-o", "range{}.png")
    cullis.draw(*command, "--frames", "5", "-o", "alone.png")
    assert (tmp_path / "alone.png").read_bytes() == (tmp_path / "range5.png").read_bytes()


def test_a_frame_that_overflows_the_first_index_buffer_is_drawn_again_whole(cullis, tmp_path):
    # This view hands the hardware rasteriser over 4 M triangles at first.
    view = ["town", "--size", "64x36", "--frames", "400", "--raster", "hardware"]
    cullis.draw("capture", *view, "--culling", "frustum", "--depth", "grown.npy")
    cullis.draw("capture", *view, "--depth", "roomy.npy")
    assert (np.load(tmp_path / "grown.npy") != np.load(tmp_path / "roomy.npy")).sum() <= 1


def test_without_a_gpu_one_line_says_so(cullis, receding):
    result = cullis.run("capture", receding, "-o", "c.png", "--size", "4x4", env={"VK_LOADER_DRIVERS_SELECT": "*lvp*"})
    assert result.returncode == 0
    assert result.stderr.count("\n") == 1
    assert "lavapipe" in result.stderr
