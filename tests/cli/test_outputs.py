"""Outputs that cannot be written, and signals to stop."""

import contextlib
import os
import resource
import signal
import subprocess
import time
from pathlib import Path

import pytest
from conftest import DEVICE, finish, obey_permissions
from scenes import write_quads, write_receding_quad

DRAW = f"a.gltf --size 8x8 --device {DEVICE}"
# Each kind of output, whose path comes last.
WRITERS = [
    f"capture {DRAW} -o",
    f"capture {DRAW} --depth",
    f"capture {DRAW} --ids",
    f"capture {DRAW} --depth /dev/null --save-cameras",
    f"bench {DRAW} --json",
    "info a.gltf --json",
    "info --json",
]
PRINTERS = [f"capture {DRAW} --depth /dev/null --timings", f"bench {DRAW}", f"check {DRAW}", "info a.gltf", "--help"]


@pytest.fixture(autouse=True)
def before(cullis):
    write_receding_quad(cullis.folder / "a.gltf")
    (cullis.folder / "old").write_text("an earlier run's")
    return cullis.files()


def assert_failed(result, message):
    assert (result.returncode, result.stderr) == (2, f"cullis: {message}\n")


def start_stoppable(cullis, command, stop=signal.SIGINT, **more):
    env = {"VK_LOADER_DRIVERS_SELECT": "*lvp*"} if "--device" not in command else {}
    return cullis.start(*command.split(), env=env, preexec_fn=lambda: signal.signal(stop, signal.SIG_DFL), **more)


def wait_for_driver(process):
    while process.poll() is None and "libvulkan_lvp" not in Path(f"/proc/{process.pid}/maps").read_text():
        time.sleep(0.002)


def assert_stops(process, stop=signal.SIGINT):
    process.send_signal(stop)
    result = finish(process)
    assert (result.returncode, result.stderr.splitlines()[-1]) == (-stop, f"cullis: stopped by {stop.name}")


def limit_files(pid=0):
    resource.prlimit(pid, resource.RLIMIT_FSIZE, (50, 50))


@pytest.mark.parametrize("writer", WRITERS)
def test_a_full_device_is_a_failure(cullis, before, writer):
    assert_failed(cullis.run(*writer.split(), "/dev/full"), "cannot write /dev/full: No space left on device")
    assert cullis.files() == before


@pytest.mark.parametrize("writer", ["info a.gltf --json", "info --json"])
def test_a_report_that_finds_no_room_leaves_the_older_one(cullis, before, writer):
    assert_failed(cullis.run(*writer.split(), "old", preexec_fn=limit_files), "cannot write old: File too large")
    assert cullis.files() == before


@pytest.mark.parametrize("output", ["-o", "--depth"])
def test_an_image_that_finds_no_room_leaves_the_older_one(cullis, before, output):
    # Lavapipe's memory is a file too, so the limit comes while the drawn frame waits for a reader of its ids.
    os.mkfifo(cullis.folder / "gate")
    process = cullis.start(*f"capture {DRAW} {output} old --ids gate".split())
    wait_for_driver(process)
    while process.poll() is None and not any(cullis.folder.glob(".*.partial")):
        time.sleep(0.01)
    limit_files(process.pid)
    (cullis.folder / "gate").read_bytes()
    assert_failed(finish(process), "cannot write old: File too large")
    assert cullis.files() == before | {"gate": False}


@pytest.mark.parametrize("command", ["capture -o old", "bench --json old", "check"])
def test_no_room_for_lavapipes_memory_is_a_failure_of_the_device(cullis, before, command):
    result = cullis.run(*command.split(), "a.gltf", "--device", "llvmpipe", preexec_fn=limit_files)
    assert (result.returncode, result.stderr.count("\n")) == (3, 1)
    assert "lavapipe's needs room" in result.stderr
    assert cullis.files() == before


@pytest.mark.parametrize("writer", WRITERS)
def test_a_path_that_cannot_be_written_is_refused(cullis, before, writer):
    (cullis.folder / "old").chmod(0o444)
    (cullis.folder / "shut").mkdir(0o555)
    (cullis.folder / "loop").symlink_to("loop")
    for path, cause in {
        "old": "Permission denied",
        "shut/new": "Permission denied",
        "old/new": "Not a directory",
        "loop": "Too many levels of symbolic links",
        "n" * 256: "File name too long",
    }.items():
        assert_failed(cullis.run(*writer.split(), path, preexec_fn=obey_permissions), f"cannot write {path}: {cause}")
    assert cullis.files() == before | {"shut": False, "loop": False}


def test_a_file_that_is_replaced_keeps_its_permissions(cullis):
    (cullis.folder / "old").chmod(0o600)
    assert cullis.run("info", "a.gltf", "--json", "old").returncode == 0
    assert cullis.files()["old"].startswith(b"{")
    assert (cullis.folder / "old").stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("printer", PRINTERS)
def test_a_full_standard_output_is_a_failure(cullis, printer):
    with Path("/dev/full").open("w") as full:
        result = cullis.run(*printer.split(), stdout=full)
    assert_failed(result, "cannot write to standard output: No space left on device")


@pytest.mark.parametrize(
    ("command", "place"),
    [(f"capture {DRAW} -o old --depth /dev/stdout", "/dev/stdout"), ("info town --all", "to standard output")],
)
def test_a_closed_pipe_is_a_failure(cullis, before, command, place):
    reading, writing = os.pipe()
    os.close(reading)
    result = cullis.run(*command.split(), stdout=writing)
    os.close(writing)
    assert_failed(result, f"cannot write {place}: Broken pipe")
    assert cullis.files() == before


def test_a_missing_standard_output_is_a_failure(cullis):
    result = cullis.run("info", "a.gltf", preexec_fn=lambda: os.close(1))
    assert_failed(result, "cannot write to standard output: Bad file descriptor")


def test_a_failure_in_a_later_frame_stops_the_run_with_whole_frames(cullis, before):
    (cullis.folder / "20.npy").symlink_to("/dev/full")
    result = cullis.run(*f"capture {DRAW} --frames 0:100 -o {{}}.png --depth {{}}.npy".split())
    assert_failed(result, "cannot write 20.npy: No space left on device")
    names = cullis.files().keys() - before.keys() - {"20.npy"}
    assert len(names) <= 40
    assert names == {f"{frame}.{kind}" for frame in range(len(names) // 2) for kind in ("png", "npy")}


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_a_signal_to_stop_leaves_whole_frames_and_nothing_else(cullis, before, stop):
    # Nobody reads this pipe, so frame 2 stays half written.
    os.mkfifo(cullis.folder / "2.npy")
    process = start_stoppable(cullis, f"capture {DRAW} --frames 0:100 -o {{}}.png --depth {{}}.npy", stop)
    while process.poll() is None and not (any(cullis.folder.glob("0.*")) and any(cullis.folder.glob(".*.partial"))):
        time.sleep(0.01)
    assert_stops(process, stop)
    names = cullis.files().keys() - before.keys() - {"2.npy"}
    assert names in ({"0.png", "0.npy"}, {"0.png", "0.npy", "1.png", "1.npy"})


@pytest.mark.parametrize("command", ["capture -o old", "bench --json old", "check"])
def test_ctrl_c_while_a_scene_loads_leaves_the_older_file(cullis, before, command):
    # The driver starts beside the reading of the scene.
    process = start_stoppable(cullis, f"{command} town --crowd on")
    wait_for_driver(process)
    assert_stops(process)
    assert cullis.files() == before


@pytest.mark.parametrize("command", ["bench --json old", "check"])
def test_ctrl_c_among_frames_leaves_the_older_file(cullis, before, command):
    # The line about lavapipe ends the loading.
    process = start_stoppable(cullis, f"{command} a.gltf --size 8x8 --frames 0:9999999")
    assert "lavapipe" in process.stderr.readline()
    time.sleep(1)
    assert_stops(process)
    assert cullis.files() == before


def test_ctrl_c_while_a_report_is_written_leaves_the_older_file(cullis):
    # Each instance's line has the root's name, so the report would take 2 GB.
    count = 20_000
    write_quads(
        cullis.folder / "a.gltf", [{"mesh": 0}] * count + [{"name": "x" * 100_000, "children": [*range(count)]}]
    )
    before = cullis.files()
    process = start_stoppable(cullis, "info a.gltf --json old", stdout=subprocess.DEVNULL)
    # The first such file is only a trial, and stays empty.
    while process.poll() is None and not any(size > 0 for size in partial_sizes(cullis.folder)):
        time.sleep(0.002)
    assert_stops(process)
    assert cullis.files() == before


def partial_sizes(folder):
    for path in folder.glob(".*.partial"):
        with contextlib.suppress(FileNotFoundError):
            yield path.stat().st_size
