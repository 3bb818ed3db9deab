"""Writes the worlds' models and textures: python3 -m tools.art [FOLDER]."""

import argparse
from pathlib import Path

from . import island, meadow, runner
from .files import Picture, encode_glb, encode_png


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=Path("assets"))
    folder = parser.parse_args().folder
    for world, pieces in (("runner", runner.art()), ("island", island.art()),
                          ("meadow", meadow.art())):
        (folder / world).mkdir(parents=True, exist_ok=True)
        for name, piece in pieces.items():
            if isinstance(piece, Picture):
                (folder / world / f"{name}.png").write_bytes(encode_png(piece))
            else:
                (folder / world / f"{name}.glb").write_bytes(encode_glb(piece))


main()
