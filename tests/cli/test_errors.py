import pytest
from scenes import write_receding_quad


@pytest.fixture(autouse=True)
def scene(tmp_path):
    path = write_receding_quad(tmp_path / "a.gltf")
    (tmp_path / "cut.gltf").write_bytes(path.read_bytes()[:-20])


def assert_refused(result, status, words, folder):
    assert result.returncode == status
    assert result.stderr.count("\n") == 1, result.stderr
    assert words in result.stderr
    assert sorted(path.name for path in folder.iterdir()) == ["a.gltf", "cut.gltf"]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("", "name a command"),
        ("paint", "paint"),
        ("capture -o x.png", "SCENE"),
        ("capture gone.glb -o x.png", "gone.glb"),
        ("capture twon -o x.png", "built-in scenes: town"),
        ("capture cut.gltf -o x.png", "cut.gltf"),
        ("info cut.gltf --json x.json", "cut.gltf"),
        ("info --crowd on", "--crowd requires SCENE"),
        ("capture a.gltf", "-o, --depth or --ids"),
        ("capture a.gltf -o x.jpg", "PNG"),
        ("capture a.gltf --depth x.exr", "NumPy arrays (.npy), not .exr"),
        ("capture a.gltf --ids x.png", "NumPy"),
        ("capture a.gltf -o gone/x.png", "cannot write gone/x.png: No such file"),
        ("capture a.gltf -o x.png --depth .", "folder"),
        ("capture a.gltf --depth a.gltf", "the scene's own file"),
        ("capture a.gltf --depth x.npy --ids ./x.npy", "two outputs"),
        ("capture a.gltf -o x.png --frames 0:2", "needs {}"),
        ("capture a.gltf -o {name}.png", "needs --cameras"),
        ("capture a.gltf -o x.png --cameras gone.json", "gone.json: cannot read it: No such file"),
        ("capture a.gltf -o x.png --cameras .", "it is a folder"),
        ("capture a.gltf -o x.png --cameras a.gltf", '"version": 1'),
        ("capture a.gltf -o x.png --cameras c.json --fov 30", "--fov"),
        ("capture a.gltf -o x.png --cameras c.json --frames 3", "--frames"),
        ("capture a.gltf -o x.png --save-cameras a.gltf", "the scene's own file"),
        ("capture a.gltf -o x.png --frames 3:3", "--frames"),
        ("capture a.gltf -o x.png --frames -1", "--frames"),
        ("capture a.gltf -o x.png --size 12", "--size"),
        ("capture a.gltf -o x.png --size 0x4", "0x4"),
        ("capture a.gltf -o x.png --size 99999x99999", "16384"),
        ("capture a.gltf -o x.png --samples 2", "1 or 4"),
        ("capture a.gltf -o x.png --fov 180", "--fov"),
        ("capture a.gltf -o x.png --near nan", "--near"),
        ("capture a.gltf -o x.png --eye 1,2", "--eye"),
        ("capture a.gltf -o x.png --eye 1,2,3 --target 1,2,3", "same point"),
        ("capture a.gltf -o x.png --eye 0,5,0 --target 0,0,0 --up 0,1,0", "up direction"),
        ("capture a.gltf -o x.png --up 0,0,0", "--up"),
        ("capture a.gltf -o x.png --camera narrow", "it has 0 'wide'"),
        ("capture a.gltf -o x.png --animation 1", "it has 0 'recede'"),
        ("check a.gltf --raster software", "--raster"),
        ("check a.gltf --culling most", "--culling"),
        ("bench a.gltf --json gone/x.json", "gone/x.json"),
        ("bench a.gltf --baseline gone.json", "gone.json: cannot read it"),
        ("bench a.gltf --baseline cut.gltf", "cut.gltf: it is not JSON"),
        ("bench a.gltf --max-slowdown 5", "--baseline"),
        ("bench a.gltf --fast", "--fast"),
    ],
)
def test_bad_usage_or_input_gets_one_line_and_leaves_no_file(cullis, tmp_path, arguments, words):
    assert_refused(cullis.run(*arguments.split()), 2, words, tmp_path)


@pytest.mark.parametrize(
    ("arguments", "env", "words"),
    [
        ("capture a.gltf -o x.png --device abacus", {}, "abacus"),
        ("capture a.gltf -o x.png --device gpu", {"VK_LOADER_DRIVERS_SELECT": "*lvp*"}, "a GPU"),
        ("capture a.gltf -o x.png", {"VK_DRIVER_FILES": "none.json"}, "no Vulkan driver"),
        ("info --json x.json", {"VK_DRIVER_FILES": "none.json"}, "no Vulkan driver"),
    ],
)
def test_no_usable_device_gets_one_line_and_leaves_no_file(cullis, tmp_path, arguments, env, words):
    assert_refused(cullis.run(*arguments.split(), env=env), 3, words, tmp_path)
