"""Runs each command with the device failing at one place after another, through the layer in tests/faults."""

import itertools
import os

import pytest
from conftest import DEVICE
from scenes import write_quads
from viewer import Viewer

# At 1, every place is tried.
STRIDE = int(os.environ.get("CULLIS_FAULT_STRIDE", "23"))
CAUSES = {"memory": "out of GPU memory", "submission": "out of GPU memory", "lost": "the device was lost", "object": ""}
COMMANDS = {
    "capture": "--frames 0:2 -o {}.png --depth {}.npy --ids ids{}.npy --save-cameras cameras.json",
    "check": "--frames 0:2 --raster hardware",
    "bench": "--frames 0:2 --json 0.png",
}


@pytest.fixture(autouse=True)
def before(cullis):
    write_quads(cullis.folder / "a.gltf", [{"mesh": 0}])
    (cullis.folder / "0.png").write_text("an earlier run's")
    return cullis.files()


@pytest.fixture
def log(tmp_path_factory):
    return tmp_path_factory.mktemp("layer") / "failed"


def faults(kind, log, first):
    """The environments of runs that fail ever later, until one ends with nothing having failed."""
    layer = {"VK_ADD_LAYER_PATH": os.environ["CULLIS_LAYERS"], "VK_INSTANCE_LAYERS": "VK_LAYER_CULLIS_faults"}
    stride = STRIDE * 3 if kind == "object" and STRIDE > 1 else STRIDE
    for spared in itertools.count(first % STRIDE, stride):
        yield layer | {"CULLIS_FAULT": f"{kind} {spared}", "CULLIS_FAULT_LOG": str(log), "LP_NUM_THREADS": "0"}
        if not log.exists():
            assert spared > first % STRIDE, "nothing ever failed"
            return
        log.unlink()


def assert_ended_well(status, said, kind, log):
    # Only a destructor's wait, when all is done, may let the loss of the device pass.
    if not log.exists() or (status == 0 and log.read_text() == "vkQueueWaitIdle"):
        assert (status, said) == (0, [])
    else:
        assert (status, len(said)) == (3, 1), (log.read_text(), said)
        assert said[0].startswith("cullis: cannot ")
        assert said[0].endswith(CAUSES[kind])


@pytest.mark.parametrize("kind", CAUSES)
@pytest.mark.parametrize("command", COMMANDS)
def test_a_command_ends_with_one_line_and_only_whole_frames(cullis, before, log, command, kind):
    arguments = [command, "a.gltf", "--size", "8x8", "--device", DEVICE, *COMMANDS[command].split()]
    left = []
    for env in faults(kind, log, list(COMMANDS).index(command)):
        result = cullis.run(*arguments, env=env)
        assert_ended_well(result.returncode, result.stderr.splitlines(), kind, log)
        files = cullis.files()
        if result.returncode != 0:
            left.append(files)
        for name in files.keys() - before.keys():
            (cullis.folder / name).unlink()
        (cullis.folder / "0.png").write_bytes(before["0.png"])

    # The last run had no fault. One that failed has at most its first frame.
    first_frame = {name: files[name] for name in ("0.png", "0.npy", "ids0.npy") if command == "capture"}
    assert all(files in (before, before | first_frame) for files in left)


@pytest.mark.parametrize("kind", ["memory", "lost"])
def test_the_viewer_ends_with_one_line(cullis, display, before, log, kind):
    for env in faults(kind, log, 1):
        viewer = Viewer(cullis, display, ["a.gltf"], env, validates=False)
        viewer.quit_once_drawn("a.gltf")
        assert_ended_well(viewer.process.returncode, list(iter(viewer.said.get, None)), kind, log)
        assert cullis.files() == before
