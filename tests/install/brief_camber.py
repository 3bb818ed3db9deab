"""usage: brief_camber.py CAMBER ARGUMENT...

Stands in for `camber` in the manual's commands: the same command, but a run of frames is short
and small.
"""

import os
import re
import signal
import subprocess
import sys
from pathlib import Path

from cli import wait_for

SMALL = "--size=64x36"
MOST_FRAMES = 4
FRAMES = "SDL_window*.bmp"


def shortened(frames: re.Match[str]) -> str:
    first, end, step = int(frames[2]), int(frames[3]), int(frames[4] or 1)
    return f"{frames[1]}{first}:{min(end, first + MOST_FRAMES * step)}:{step}"


def play(command: list[str]) -> int:
    """Shows one frame in a window that only writes files, and leaves as a signal asks."""
    saving = {"SDL_VIDEODRIVER": "dummy", "SDL_VIDEO_DUMMY_SAVE_FRAMES": "1"}
    with subprocess.Popen(command, env=os.environ | saving) as game:
        try:
            wait_for(lambda: game.poll() is not None or any(Path.cwd().glob(FRAMES)), "a frame")
        finally:
            game.terminate()
    for frame in Path.cwd().glob(FRAMES):
        frame.unlink()
    return 0 if game.returncode in (-signal.SIGTERM, 128 + signal.SIGTERM) else game.returncode


def main() -> int:
    camber, *words = sys.argv[1:]
    if "--help" in words or not words:
        return subprocess.call([camber, *words])
    if words[0] == "play":
        return play([camber, *(word for word in words if word != "--terminal"), SMALL])
    if words[0] == "bench":
        words += [SMALL, f"--frames={MOST_FRAMES}"]
    if words[0] == "render":
        is_video = any(word.endswith((".mp4", ".webm", ".gif")) for word in words)
        if is_video and not any(word.startswith("--frame") for word in words):
            words.append(f"--frames=0:{MOST_FRAMES}")
        words = [re.sub(r"^(--frames=|)(\d+):(\d+)(?::(\d+))?$", shortened, word) for word in words]
        if any(word.startswith("--frames") for word in words):
            words.append(SMALL)
    return subprocess.call([camber, *words])


if __name__ == "__main__":
    sys.exit(main())
