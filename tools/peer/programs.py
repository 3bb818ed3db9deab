"""Running and timing the two programs."""

import json
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

Command = Sequence[str | Path]

PEER: list[str | Path] = [sys.executable, Path(__file__).with_name("glpeer")]


def milliseconds(command: Command) -> float:
    """From the start of a program to its end, with its output thrown away."""
    start = time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return 1000 * (time.perf_counter() - start)


def report(command: Command) -> Any:
    """The JSON that a program prints."""
    return json.loads(subprocess.check_output(command))


def time_peer(scene: Path) -> Any:
    return report([*PEER, scene, "--bench", "9"])
