"""Uses the viewer's window as a person would."""

import queue
import shlex
import shutil
import subprocess
import threading
import time

import numpy as np
from conftest import DEVICE, PATIENCE_S
from PIL import Image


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
    def __init__(self, cullis, display, arguments, env=None, validates=True, **more):
        self.folder = cullis.folder
        self.environment = {"DISPLAY": display, "LC_ALL": "C.UTF-8"}
        options = ["--size", "160x120", "--device", DEVICE, *(["--validate"] if validates else [])]
        self.process = cullis.start("view", *arguments, *options, env=self.environment | (env or {}), **more)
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

    def quit_once_drawn(self, title):
        """Waits for the program's end, which may come sooner by itself."""
        deadline = time.monotonic() + PATIENCE_S
        while self.process.poll() is None:
            assert time.monotonic() < deadline, "still waiting for the end"
            if window := self.xdotool("search", "--name", f"^{title} - Cullis$", check=False):
                self.xdotool("windowfocus", window, "key", "ctrl+q", check=False)
            time.sleep(0.05)

    def expect_clean_exit(self):
        assert self.process.wait(PATIENCE_S) == 0, list(iter(self.said.get, None))
