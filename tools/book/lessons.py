"""What the lessons' Markdown says of their figures, and the command that refreshes them.

A picture's title is the arguments of `camber render` that draw it. In a `console` block, what
follows each `$ ` line is that command's output. Both are run in docs/lessons.
"""

import io
import os
import re
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from PIL import Image

FOLDER = Path(__file__).resolve().parents[2] / "docs/lessons"
FIGURE = re.compile(r'^!\[(?P<caption>[^\]]*)\]\((?P<file>\S+) "(?P<arguments>[^"]*)"\)$', re.M)
CONSOLE = re.compile(r"(?<=^```console\n).*?(?=^```$)", re.M | re.S)


def lessons() -> list[Path]:
    return sorted(FOLDER.glob("[0-9]*.md"))


def draw(camber: Path, arguments: str) -> Image.Image:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "figure.png")
        subprocess.run([camber, "render", *shlex.split(arguments), "--strict", "-o", path],
                       cwd=FOLDER, check=True)
        return Image.open(path).convert("RGB")


def smallest_png(picture: Image.Image) -> bytes:
    """With a palette, where that loses nothing."""
    if colors := picture.getcolors(256):
        numbers = {color: number for number, (_, color) in enumerate(colors)}
        indexed = Image.new("P", picture.size)
        indexed.putpalette(b"".join(map(bytes, numbers)))
        indexed.putdata([numbers[color] for color in picture.getdata()])
        picture = indexed
    encoded = io.BytesIO()
    picture.save(encoded, "png", optimize=True)
    return encoded.getvalue()


def transcript(camber: Path, block: str) -> str:
    environment = {**os.environ, "PATH": f"{camber.parent}:{os.environ['PATH']}"}
    return "".join(
        f"$ {command}\n" + subprocess.run(["bash", "-o", "pipefail", "-c", command], cwd=FOLDER,
                                          env=environment, stdout=subprocess.PIPE, text=True,
                                          check=True).stdout
        for command in re.findall(r"^\$ (.*)", block, re.M))


def stale_files(camber: Path) -> Iterator[tuple[Path, bytes]]:
    """Each file that is not as the program would have it, and what it should hold."""
    for lesson in lessons():
        text = lesson.read_text(encoding="utf-8")
        fresh = CONSOLE.sub(lambda block: transcript(camber, block[0]), text)
        if fresh != text:
            yield lesson, fresh.encode()
        for figure in FIGURE.finditer(text):
            path, picture = FOLDER / figure["file"], draw(camber, figure["arguments"])
            if not path.exists() or Image.open(path).convert("RGB") != picture:
                yield path, smallest_png(picture)


def main() -> None:
    for path, content in stale_files(Path(sys.argv[1]).resolve()):
        path.write_bytes(content)
        print(f"  wrote   {path.relative_to(FOLDER)}")


if __name__ == "__main__":
    main()
