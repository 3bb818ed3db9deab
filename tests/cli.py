"""What the tests of the command line share."""

import json
import os
import subprocess
import tempfile
import time
import unittest
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from PIL import Image

ROOT = Path(__file__).resolve().parent.parent
CAMBER = str(Path(os.environ.get("CAMBER", ROOT / "build/camber")).resolve())

# Seconds after which something has surely hung, even under a sanitizer on a busy machine.
PATIENCE = 120

# A lit box that turns, so that every frame differs, on bent ground.
SMALL_SCENE = """\
size: [64, 48]
background: "#204060"
camera: {position: [0, 3, 6], target: [0, 0, 0]}
bend: {type: parabola, b: 0.02}
objects:
  - {name: ground, mesh: plane, scale: 8, material: {color: "#6e963f"}}
  - {name: crate, mesh: box, position: [0, 1, 0], scale: 2, spin: [0, 200, 0]}
"""

Value = TypeVar("Value")


def pixels(path: Path) -> bytes:
    """The RGBA bytes of a picture file."""
    with Image.open(path) as image:
        return bytes(image.convert("RGBA").tobytes())


def wait_for(condition: Callable[[], Value | None], what: str) -> Value:
    """Polls until the condition gives something true, and returns that."""
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise AssertionError(f"gave up waiting for {what}")
        time.sleep(0.01)
    return value


class CamberTest(unittest.TestCase):
    """Each test has an empty folder of its own, in which the program runs with no display."""

    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory(prefix="camber-")
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.env = {key: value for key, value in os.environ.items()
                    if key not in ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER")}

    def write(self, name: str, content: str | bytes) -> Path:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def files(self) -> list[str]:
        """Every file in the folder and below it, hidden ones too."""
        return sorted(str(path.relative_to(self.folder))
                      for path in self.folder.rglob("*") if path.is_file())

    def start(self, *arguments: str | Path, **how: Any) -> "subprocess.Popen[bytes]":
        """Starts the program, which is killed at the end of the test if it still runs."""
        how = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE,
               "cwd": self.folder, "env": self.env, **how}
        process = subprocess.Popen([CAMBER, *arguments], **how)
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(process.kill)
        return process

    def camber(self, *arguments: str | Path, status: int = 0, stdin: str = "",
               **how: Any) -> "subprocess.CompletedProcess[bytes]":
        """Runs the program and checks its exit status."""
        process = self.start(*arguments, stdin=subprocess.PIPE, **how)
        output, messages = process.communicate(stdin.encode(), timeout=PATIENCE)
        self.assertEqual(process.returncode, status, (arguments, messages))
        return subprocess.CompletedProcess(process.args, status, output, messages)

    def call(self, *command: str | Path, status: int = 0, timeout: int = PATIENCE) -> str:
        """Runs any other program, checks its exit status, and returns all that it printed."""
        done = subprocess.run(command, cwd=self.folder, env=self.env, stdin=subprocess.DEVNULL,
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT, timeout=timeout)
        output = done.stdout.decode(errors="replace")
        self.assertEqual(done.returncode, status, f"{command}\n{output[-4000:]}")
        return output

    def json(self, *arguments: str | Path, status: int = 0) -> Any:
        """Runs it with --json, and returns what it printed."""
        return json.loads(self.camber(*arguments, "--json", status=status).stdout)

    def refused(self, *arguments: str | Path, says: str, **how: Any) -> None:
        """Checks for exit status 2 and an error that matches the pattern `says`."""
        messages = self.camber(*arguments, status=2, **how).stderr.decode()
        self.assertIn("error: ", messages)
        self.assertRegex(messages, says)
