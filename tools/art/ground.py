"""The island's ground: one grid, cut along the contours of the shore and the paths."""

from random import Random
from typing import NamedTuple

from .files import Picture
from .mesh import (Color, Mesh, Vertex, clamp, fan, join, length, mix, ramp, rgb, sin, UP)

PATHS: list[list[tuple[float, float]]] = [
    [(0, 22), (0, 0), (0, -16), (1, -22), (4, -27), (3, -40)],
    [(-29, -4), (-15, -2.5), (-7, -3.5), (0, -4.5), (8, -3.5), (15, -2), (29, -5)],
    [(-6.5, -3.5), (-6.5, -9)], [(7.5, -3.5), (7.5, -9.5)], [(-16, -2.5), (-16, -8)],
    [(17, -3), (17, -9)], [(1, -22), (-6, -21), (-13, -22)], [(0, 14), (9, 14.5), (9, 13)],
    [(1, -22), (10, -22.5)]]

# Rows of (distance inland, height, colour) across the water's edge.
SHORE = [(-1.1, -0.52, "#2cb8ea"), (-0.52, -0.42, "#90ecf0"), (-0.5, -0.42, "#ffffff"),
         (-0.34, -0.4, "#ffffff"), (-0.32, -0.4, "#d8a468"), (-0.1, -0.1, "#fadca0"),
         (0, 0, "#ffecb8")]


class Corner(NamedTuple):
    x: float
    z: float
    inland: float  # the distance from water
    lawn: float    # the distance from sand and paths


def distance_to_paths(x: float, z: float) -> float:
    def to_segment(ax: float, az: float, bx: float, bz: float) -> float:
        dx, dz = bx - ax, bz - az
        t = clamp(((x - ax) * dx + (z - az) * dz) / (dx * dx + dz * dz))
        return length(x - ax - t * dx, z - az - t * dz)
    return min(to_segment(*a, *b) for path in PATHS for a, b in zip(path, path[1:]))


def corner(x: float, z: float) -> Corner:
    wobble = sin(x * 31 + z * 17) * sin(z * 37 - x * 11)
    coast = 10 - length(max(abs(x) - 21, 0), max(abs(z + 9) - 23, 0)) + 0.6 * wobble
    river = abs(z - 3.6 - 0.35 * sin(x * 24)) - 1.65
    path = min(distance_to_paths(x, z) - 0.95, length(x, z + 4.5) - 3) + 0.14 * wobble
    return Corner(x, z, min(coast, river), min(coast - 3.5, path, river - 0.12))


def above(polygon: list[Corner], field: int, level: float, sign: int = 1) -> list[Corner]:
    """The part of a polygon in which a field is at least `level`, or with sign -1, at most."""
    kept = []
    for a, b in zip(polygon[-1:] + polygon, polygon):
        if (a[field] < level) != (b[field] < level):
            low, high = sorted((a, b))  # both neighbours of an edge then find the same point
            t = (level - low[field]) / (high[field] - low[field])
            kept.append(Corner(*(p + (q - p) * t for p, q in zip(low, high))))
        if (b[field] < level) == (sign < 0):
            kept.append(b)
    return kept


def shore_height(inland: float) -> float:
    for (start, low, _), (end, high, _) in zip(SHORE, SHORE[1:]):
        if inland <= end:
            return low + (high - low) * (inland - start) / (end - start)
    return 0


def lawn_vertex(c: Corner) -> Vertex:
    patches = 0.5 + 0.5 * sin(c.x * 19 + 60 * sin(c.z * 13)) * sin(c.z * 23 + 50 * sin(c.x * 9))
    return Vertex((c.x, 0, c.z), UP, mix(rgb("#66c85c"), rgb("#a8e260"), patches), (c.x, c.z))


def sand_vertex(c: Corner) -> Vertex:
    color = ramp([(inland, color) for inland, _, color in SHORE], c.inland)
    if c.inland > -0.01:
        color = mix(color, rgb("#f4cf90"), 1 + c.lawn * 1.6)
    return Vertex((c.x, shore_height(c.inland), c.z), UP, color, (c.x, c.z))


def ground() -> tuple[Mesh, Mesh]:
    """The lawn, and the sand of the paths, banks and beach. Their uvs are world units."""
    inland, lawn = Corner._fields.index("inland"), Corner._fields.index("lawn")
    grid = {(x, z): corner(x, z) for x in range(-33, 34) for z in range(-44, 27)}
    cells = [[grid[x, z], grid[x, z + 1], grid[x + 1, z + 1], grid[x + 1, z]]
             for x in range(-33, 33) for z in range(-44, 26)]
    lawns, sands = [], []
    for cell in cells:
        lawns.append(above(cell, lawn, 0))
        rest = above(cell, lawn, 0, -1)
        for level, _, _ in reversed(SHORE):
            sands.append(above(rest, inland, level))
            rest = above(rest, inland, level, -1)
    return (join(fan([lawn_vertex(c) for c in piece]) for piece in lawns if piece),
            join(fan([sand_vertex(c) for c in piece]) for piece in sands if piece))


def water() -> Mesh:
    """The sea and the river, at height 0. There is none under the village, where it would cost
    time and never show."""
    def cell(x: int, z: int) -> Mesh:
        return fan([Vertex((i, 0, j), UP, rgb("#ffffff"), (i, j))
                    for i, j in ((x, z), (x, z + 2), (x + 3, z + 2), (x + 3, z))])
    return join(cell(x, z) for x in range(-72, 72, 3) for z in range(-74, 40, 2)
                if not (-27 <= x < 27 and (-38 <= z < 0 or 6 <= z < 20)))


def confetti(cells: int, seed: int, shades: tuple[str, str], pointed: bool) -> Picture:
    """A near-white tile with one small triangle or spot in each cell, to multiply colours by."""
    random = Random(seed)
    marks = [[random.random() for _ in range(4)] for _ in range(cells * cells)]

    def paint(u: float, v: float) -> Color:
        across, down, size, shade = marks[int(v * cells) * cells + int(u * cells)]
        x, y = u * cells % 1 - 0.3 - 0.4 * across, v * cells % 1 - 0.3 - 0.4 * down
        reach = max(y * 1.5, abs(x) * 1.5 - y * 0.8) if pointed else length(x, y) * 1.7
        return rgb(shades[shade < 0.5] if reach < 0.1 + 0.15 * size else "#fafafa")
    return Picture(128, paint)


def ripples(u: float, v: float) -> Color:
    wave = sin(360 * 4 * v + 55 * sin(360 * 3 * u)) * sin(360 * 2 * u + 180 * int(v * 8) ** 2 / 3)
    return mix(rgb("#38b8e6"), rgb("#b4eef6"), (wave - 0.86) * 14)
