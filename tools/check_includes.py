"""Checks that includes point one way: a room of src may include only itself and earlier rooms.
Only platform may include a system's own headers, and the core does without platform/host."""

import re
import sys
from pathlib import Path
from typing import Iterator, Optional

RENDERER = ["bend", "resource", "pipeline", "shading", "frame", "reference", "engine", "api"]
ROOMS = ["base", "platform", "math", *RENDERER,
         "file", "image", "model", "scenefile", "golden", "explain", "worlds", "app"]
PUBLIC_ABOVE_CORE = {"image": "image", "model": "model", "scene": "scenefile", "golden": "golden",
                     "cmocka": "golden"}
LIBRARY_HEADERS = {"SDL": "app", "assimp": "model", "draco": "model", "jansson": "file",
                   "isa-l": "image", "libdeflate": "image", "spng": "image", "stb": "image",
                   "yaml": "scenefile"}
PORTABLE_HEADERS = """assert ctype errno float inttypes limits math stdalign stdarg stdatomic
    stdbool stddef stdint stdio stdlib string time search strings
    arm_neon emmintrin immintrin""".split()
INCLUDE = re.compile(r'\s*#\s*include\s*(["<])([^">]+)')


def room_of(quoted: bool, header: str) -> Optional[str]:
    """The first room that may include a header, or None where any may."""
    if quoted:
        return header.split("/")[0]
    if header.startswith("camber/"):
        return PUBLIC_ABOVE_CORE.get(Path(header).stem)
    return next((room for start, room in LIBRARY_HEADERS.items() if header.startswith(start)), None)


def is_system_header(header: str) -> bool:
    return not (header.removesuffix(".h") in PORTABLE_HEADERS
                or header.startswith(("camber/", *LIBRARY_HEADERS)))


def fault(path: Path, quoted: bool, header: str) -> Optional[str]:
    room = path.parts[1]
    if not quoted and room != "platform" and is_system_header(header):
        return "what differs by system belongs in platform"
    is_core = ROOMS.index(room) <= ROOMS.index("api") and path.parent.name != "host"
    if is_core and header.startswith("platform/host/"):
        return "the core does without platform/host"
    needed = room_of(quoted, header)
    if needed is None:
        return None
    if needed not in ROOMS:
        return "write the path from src, starting with a room"
    if ROOMS.index(needed) > ROOMS.index(room):
        return f"{room} comes before {needed}"
    if room == "worlds" and quoted and needed in RENDERER:
        return "the worlds reach the renderer through the public headers alone"
    return None


def faults(path: Path) -> Iterator[str]:
    room = path.parts[1]
    if room not in ROOMS:
        yield f"{path}: error: {room} is not a room"
        return
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
        if match := INCLUDE.match(line):
            if reason := fault(path, match[1] == '"', match[2]):
                yield f"{path}:{number}: error: {match[2]}: {reason}"


def main() -> bool:
    found = [line for name in sys.argv[1:] for line in faults(Path(name))]
    for line in found:
        print(line)
    return bool(found)


if __name__ == "__main__":
    sys.exit(main())
