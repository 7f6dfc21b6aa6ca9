"""Drives the real window, on an X server of the tests' own."""

import os
import queue
import shlex
import shutil
import subprocess
import threading
import time

import numpy as np
import pytest
from conftest import DEVICE
from desktop import Desktop
from PIL import Image
from scenes import write_quads, write_receding_quad

# Only a broken viewer takes this long.
PATIENCE_S = 180
# The door's and the wall's places in a window of 160x120.
DOOR, WALL, SKY = (50, 60), (110, 60), (80, 4)


@pytest.fixture(scope="module")
def display():
    if missing := [tool for tool in ("Xvfb", "xdotool") if not shutil.which(tool)]:
        give_up = pytest.fail if "CULLIS_REQUIRE_SYSTEM_TOOLS" in os.environ else pytest.skip
        give_up(f"needs {', '.join(missing)}")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "640x480x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        yield f":{int(server.stdout.readline())}"
        server.terminate()


@pytest.fixture
def desktop(display):
    return Desktop(display)


def lines_of(stream):
    """A queue of a stream's lines, with None at its end."""
    lines = queue.Queue()

    def read():
        for line in stream:
            lines.put(line.rstrip("\n"))
        lines.put(None)

    threading.Thread(target=read, daemon=True).start()
    return lines


class Viewer:
    def __init__(self, cullis, display, arguments):
        self.folder = cullis.folder
        self.environment = cullis.environment | {"DISPLAY": display, "LC_ALL": "C.UTF-8"}
        command = [cullis.program, "view", *arguments, "--size", "160x120", "--validate", "--device", DEVICE]
        self.process = subprocess.Popen(
            command, cwd=self.folder, env=self.environment, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
        )
        self.printed, self.said = lines_of(self.process.stdout), lines_of(self.process.stderr)

    def xdotool(self, *arguments, check=True):
        command = [shutil.which("xdotool"), *map(str, arguments)]
        result = subprocess.run(command, env=self.environment, capture_output=True, text=True, check=check)
        return result.stdout.strip()

    def wait_until(self, condition, what):
        deadline = time.monotonic() + PATIENCE_S
        while not (result := condition()):
            assert self.process.poll() is None, list(iter(self.said.get, None))
            assert time.monotonic() < deadline, f"still waiting for {what}"
            time.sleep(0.02)
        return result

    def find_window(self):
        search = ("search", "--onlyvisible", "--name", "Cullis$")
        self.window = int(self.wait_until(lambda: self.xdotool(*search, check=False), "a window"))

    def expect_title(self, title):
        self.wait_until(lambda: self.xdotool("getwindowname", self.window) == f"{title} - Cullis", title)

    def expect_said(self, words):
        while words not in (line := self.said.get(timeout=PATIENCE_S)):
            assert "Validation" not in line
        return line

    def press(self, *keys):
        self.xdotool("windowfocus", "--sync", self.window, "key", *keys)

    def point(self, place):
        return ("mousemove", "--window", self.window, *place)

    def click(self, place, button=1):
        self.xdotool(*self.point(place), "click", button)

    def drag(self, start, end, button=1):
        self.xdotool(*self.point(start), "mousedown", button, *self.point(end), "mouseup", button)

    def copy_options(self):
        self.press("k")
        return shlex.split(self.printed.get(timeout=PATIENCE_S))

    def options(self):
        return dict(word.removeprefix("--").split("=", 1) for word in self.copy_options())

    def eye(self):
        return np.array(self.options()["eye"].split(","), float)

    def screenshot(self):
        self.press("p")
        return np.asarray(Image.open(self.expect_said("saved ").split("saved ", 1)[1]))

    def expect_clean_exit(self):
        assert self.process.wait(PATIENCE_S) == 0, list(iter(self.said.get, None))


@pytest.fixture
def view(cullis, display):
    """Opens a window. With a scene, it waits for that, and puts the panel out of the pointer's way."""
    viewers = []

    def start(*arguments):
        viewer = Viewer(cullis, display, arguments)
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
