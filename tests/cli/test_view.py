"""Drives the real window, on an X server of the tests' own."""

import signal

import numpy as np
import pytest
from conftest import obey_permissions
from desktop import Desktop
from PIL import Image
from scenes import write_quads, write_receding_quad
from viewer import Viewer

# The door's and the wall's places in a window of 160x120.
DOOR, WALL, SKY = (50, 60), (110, 60), (80, 4)


@pytest.fixture
def desktop(display):
    return Desktop(display)


@pytest.fixture
def view(cullis, display):
    """Opens a window. With a scene, it waits for that, and puts the panel out of the pointer's way."""
    viewers = []

    def start(*arguments, **more):
        viewer = Viewer(cullis, display, arguments, **more)
        viewers.append(viewer)
        viewer.find_window()
        if arguments:
            viewer.expect_title(arguments[0])
            viewer.press("Tab")
            viewer.copy_options()
        return viewer

    yield start
    for viewer in viewers:
        viewer.process.kill()
        viewer.process.wait()


@pytest.fixture
def house(tmp_path):
    """As in a building model, the door's parts have no names. Its own name would trouble a shell or a format."""
    nodes = [
        {"name": "storey", "children": [1, 4]},
        {"name": "door's %s##1", "children": [2, 3], "translation": [-1.5, 0, 0]},
        {"mesh": 0},
        {"mesh": 0, "translation": [0, 0, -1]},
        {"name": "wall", "mesh": 0, "translation": [1.5, 0, 0]},
    ]
    return (write_quads(tmp_path / "house.gltf", nodes).name, "--eye", "0,0,7", "--target", "0,0,0")


def assert_capture_agrees(cullis, viewer, scene):
    cullis.draw("capture", scene, *viewer.copy_options(), "-o", "again.png")
    assert np.array_equal(viewer.screenshot(), np.asarray(Image.open(cullis.folder / "again.png")))


def test_a_person_moves_picks_freezes_resizes_and_quits(cullis, view, house):
    viewer = view(*house)
    plain = viewer.screenshot()
    viewer.click(DOOR)
    viewer.expect_title("house.gltf: storey / door's %s##1")
    changed = (viewer.screenshot() != plain).any(axis=2)
    assert changed[DOOR[::-1]]
    assert not changed[:, 80:].any()
    viewer.press("u")
    viewer.expect_title("house.gltf: storey")
    viewer.click(SKY)
    viewer.expect_title("house.gltf")
    assert np.array_equal(viewer.screenshot(), plain)

    viewer.click(WALL, button=4)
    assert viewer.eye()[2] == pytest.approx(7 * 0.8, rel=1e-4)
    viewer.drag(WALL, (110, 80), button=2)
    assert viewer.eye()[1] > 0.5
    before = viewer.eye()
    viewer.xdotool("keydown", "s")
    viewer.wait_until(lambda: viewer.eye()[2] > before[2], "the camera to fly back")
    viewer.xdotool("keyup", "s")

    viewer.press("z")
    viewer.expect_title("house.gltf (frozen)")
    frozen = viewer.options()
    viewer.drag(SKY, (100, 14))
    assert viewer.eye()[0] < -1
    assert viewer.options()["freeze"] == frozen["freeze"]

    viewer.xdotool("windowsize", viewer.window, 200, 90)
    viewer.wait_until(lambda: viewer.options()["size"] == "200x90", "the new size")
    assert_capture_agrees(cullis, viewer, "house.gltf")
    viewer.press("ctrl+q")
    viewer.expect_clean_exit()


def test_copied_options_give_capture_the_same_picture(cullis, view, house, desktop):
    (cullis.folder / "cullis-1.png").write_text("mine")
    viewer = view(*house)
    viewer.click(DOOR)
    viewer.expect_title("house.gltf: storey / door's %s##1")
    # Isolated, frozen in perspective, and then seen from the front without it, cut and coloured by phase.
    for key in ("i", "z", "2", "x", "m"):
        viewer.press(key)
        viewer.copy_options()
    options = viewer.options()
    assert {"freeze", "ortho", "section"} <= options.keys()
    assert (options["only"], options["show"]) == ("door's %s##1", "phase")
    assert_capture_agrees(cullis, viewer, "house.gltf")
    assert (cullis.folder / "cullis-1.png").read_text() == "mine"
    desktop.close(viewer.window)
    viewer.expect_clean_exit()


def test_a_dropped_file_opens_and_a_bad_one_keeps_the_old_scene(cullis, view, desktop):
    viewer = view()
    desktop.drop(viewer.window, write_receding_quad(cullis.folder / "a quad.gltf"))
    viewer.expect_title("a quad.gltf")
    viewer.press("Right")
    assert viewer.options()["frames"] == "1"
    before = viewer.screenshot()

    (cullis.folder / "bad.gltf").write_text("{")
    desktop.drop(viewer.window, cullis.folder / "bad.gltf")
    viewer.expect_said("bad.gltf")
    desktop.set_minimised(viewer.window, True)
    desktop.set_minimised(viewer.window, False)
    assert np.array_equal(viewer.screenshot(), before)
    assert_capture_agrees(cullis, viewer, "a quad.gltf")
    viewer.press("ctrl+q")
    viewer.expect_clean_exit()


def test_a_name_stays_text_a_failed_screenshot_is_told_and_ctrl_c_ends_it(cullis, view):
    name = "a\x1b]0;b\x07\u202e%n##\n"
    write_quads(cullis.folder / "a.gltf", [{"name": name, "mesh": 0}])
    viewer = view(
        "a.gltf", "--eye=0,0,3", preexec_fn=lambda: (obey_permissions(), signal.signal(signal.SIGINT, signal.SIG_DFL))
    )
    viewer.click((80, 60))
    viewer.expect_title(r"a.gltf: a\x1b]0;b\x07\u202e%n##\x0a")
    viewer.press("i")
    assert viewer.options()["only"] == r"$a\x1b\x5d0\x3bb\x07\xe2\x80\xae\x25n\x23\x23\x0a"  # in $''

    cullis.folder.chmod(0o555)
    viewer.press("p")
    viewer.expect_said("cannot write cullis-1.png: Permission denied")
    viewer.process.send_signal(signal.SIGINT)
    viewer.expect_said("stopped by SIGINT")
    assert viewer.process.wait() == -signal.SIGINT
    assert list(cullis.files()) == ["a.gltf"]


def test_a_bad_scene_on_the_command_line_is_bad_input(cullis, display):
    result = cullis.run("view", "gone.glb", env={"DISPLAY": display})
    assert (result.returncode, result.stderr.count("\n")) == (2, 1), result.stderr
    assert "gone.glb" in result.stderr


def test_with_no_display_one_line_points_to_capture(cullis):
    result = cullis.run("view", "town")
    assert (result.returncode, result.stderr.count("\n")) == (3, 1), result.stderr
    assert "cullis capture" in result.stderr


def test_the_other_commands_load_no_window_library(cullis):
    libraries = cullis.run(env={"LD_TRACE_LOADED_OBJECTS": "1"}).stdout
    assert "libvulkan" in libraries
    assert not any(name in libraries for name in ("glfw", "imgui", "libX11", "libGL", "SDL"))
