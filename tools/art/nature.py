"""Plants, rocks and skies that the worlds share."""

from random import Random
from typing import Sequence

from .mesh import (UP, Mesh, Vector, Vertex, ball, cos, egg, face, fan, join, lathe, mix, post,
                   ramp, rgb, sin)

BARK, STEM = "#a06c44", "#5a9c34"
SKY_RADIUS = 480


def roughened(mesh: Mesh, amount: float, seed: int) -> Mesh:
    """Faceted, with each corner pushed at random."""
    random = Random(seed)
    moved: dict[Vector, Vector] = {}

    def push(point: Vector) -> Vector:
        x, y, z = (value + amount * (2 * random.random() - 1) for value in point)
        return moved.setdefault(point, (x, y, z))
    return mesh.mapped(push, lambda n: n).faceted()


def rock(dark: str, light: str) -> Mesh:
    stones = egg(0.7, 0.55, 0.6, dark, 7).at(0, 0.2, 0) + ball(0.3, dark, 5).at(0.7, 0.1, 0.3)
    return roughened(stones, 0.07, 3).graded((0, dark), (0.7, light))


def round_tree(dark: str, light: str, sides: int = 9, bark: str = BARK) -> Mesh:
    trunk = lathe([(0.38, -0.1), (0.23, 0.3), (0.18, 1.6)], 6, bark)

    def puff(radius: float, y: float, out: float) -> Mesh:
        """Each is darker underneath, and the whole crown is too."""
        return egg(radius, 0.85 * radius, radius, dark, sides).at(0, y, out).painted(
            lambda v: mix(rgb(dark), rgb(light), 0.36 * (y - 1.1) + 0.38 * v.normal[1]))
    return (trunk + puff(0.68, 1.85, 0.85).around(5).turned(y=20) +
            puff(0.7, 2.55, 0.55).around(3).turned(y=-25) + puff(0.66, 3.05, 0))


def pine(dark: str, light: str, bark: str = BARK) -> Mesh:
    tier = lathe([(0, 0.1), (0.92, 0), (1, 0.14), (0.5, 0.75), (0, 1.45)], 9, dark)
    tier = tier.graded((0, dark), (1.1, light))
    return post(0.24, 0.18, 1, bark) + join(tier.sized(size).turned(y=y * 50).at(0, y, 0)
                                            for size, y in ((1.25, 0.75), (1, 1.7), (0.75, 2.65)))


def bloom(petal: str, heart: str) -> Mesh:
    """A flower's head of radius 1, facing up."""
    leaf = face([(0, 0, 0), (-0.38, 0.12, 0.6), (-0.2, 0.2, 1), (0.2, 0.2, 1), (0.38, 0.12, 0.6)],
                petal)
    return leaf.around(5) + lathe([(0.32, 0.08), (0, 0.3)], 5, heart)


def flower(petal: str, heart: str, height: float, radius: float) -> Mesh:
    stem = lathe([(0.018, 0), (0.014, height)], 3, STEM)
    cup = bloom(petal, heart).scaled(radius, 2 * radius, radius)
    return stem + cup.turned(x=32).at(0, height - 0.02, 0)


def spiral(count: int, radius: float) -> list[tuple[float, float]]:
    """Points spread evenly over a disc, as the seeds of a sunflower are."""
    return [(radius * ((i + 0.3) / count) ** 0.5 * cos(137.5 * i),
             radius * ((i + 0.3) / count) ** 0.5 * sin(137.5 * i)) for i in range(count)]


def butterfly_wings() -> Mesh:
    """Raised in a V. White, for an instance's colour to tint."""
    wing = face([(0, 0, 0), (0.1, 0, 0.2), (0.22, 0, 0.2), (0.24, 0, 0.06)], "#ffffff")
    wing += face([(0, 0, 0), (0.19, 0, 0), (0.16, 0, -0.13), (0.06, 0, -0.14)], "#e6e0e0")
    return wing.turned(z=35).paired()


def cloud(dark: str, light: str, sides: int = 10) -> Mesh:
    """About 7 long, with a flat base."""
    puffs = join(ball(radius, light, sides).at(x, radius * 0.3, z) for radius, x, z in
                 ((1.6, -0.3, 0), (1.2, 1.4, 0.2), (1.05, -1.9, 0.3), (0.75, 2.7, 0),
                  (0.62, -3, 0.1), (0.95, 0.4, 1.1)))
    flattened = puffs.mapped(lambda p: (p[0], max(p[1], p[1] * 0.2), p[2]), lambda n: n)
    return flattened.graded((-0.2, dark), (1.3, light))


def dome(stops: Sequence[tuple[float, str]]) -> Mesh:
    """A sky seen from within, coloured by (degrees above the horizon, colour) stops."""
    profile = [(SKY_RADIUS * cos(angle), SKY_RADIUS * sin(angle)) for angle, _ in stops]
    heights = [(y, color) for (_, y), (_, color) in zip(profile, stops)]
    inside_out = lathe(profile[::-1], 32, "#ffffff")
    return inside_out.painted(lambda v: ramp(heights, v.position[1]))


def skyline(radius: float, heights: Sequence[float], base: float, top: str, foot: str) -> Mesh:
    """A ring of far hills or clouds seen from within, with its outline at `heights`."""
    def corner(i: int, y: float) -> Vertex:
        angle = 360 * i / len(heights)
        return Vertex((radius * sin(angle), y, -radius * cos(angle)), UP, rgb(foot))

    wall = join(fan([corner(i - 1, base), corner(i, base), corner(i, heights[i]),
                     corner(i - 1, heights[i - 1])]) for i in range(len(heights)))
    return wall.graded((base, foot), (max(heights), top))
