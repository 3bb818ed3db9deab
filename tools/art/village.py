"""The island's buildings and furniture. Each stands on the origin with its front toward +z."""

from .mesh import Mesh, ball, box, cos, egg, face, join, lathe, mix, post, prism, rgb, sin
from .nature import bloom

PLASTER, TIMBER, WOOD, STONE, WHITE = "#fff8dc", "#8a5a3c", "#cf9a5c", "#b9b4b4", "#fffff6"
GLASS, RED, IRON = "#8fd8f0", "#ec5f50", "#44506a"


def arch(width: float, height: float, depth: float, color: str) -> Mesh:
    radius = width / 2
    top = [(radius * cos(angle), height - radius + radius * sin(angle))
           for angle in range(0, 181, 30)]
    return prism([(-radius, 0), (radius, 0), *top], depth, color)


def door(color: str) -> Mesh:
    return (arch(1.1, 1.65, 0.12, WHITE) + arch(0.86, 1.52, 0.18, color) +
            ball(0.055, "#ffd24a", 5).at(0.26, 0.72, 0.12) +
            box(1.3, 0.14, 0.5, STONE).at(0, 0, 0.25))


def window() -> Mesh:
    return (box(0.74, 0.78, 0.1, WHITE) + box(0.58, 0.62, 0.13, GLASS).at(0, 0.08, 0) +
            box(0.05, 0.7, 0.16, WHITE) + box(0.7, 0.05, 0.16, WHITE).at(0, 0.38, 0))


def window_box() -> Mesh:
    blooms = join(bloom(color, "#ffd24a").sized(0.12).turned(x=50).at(x, 0.13, 0.27)
                  for x, color in ((-0.25, "#ff7f9c"), (0, WHITE), (0.25, "#ff7f9c")))
    return (window() + box(0.84, 0.2, 0.26, TIMBER).at(0, -0.2, 0.13) +
            egg(0.42, 0.13, 0.14, "#4fa84a", 6).at(0, 0.03, 0.14) + blooms)


def gable_roof(span: float, depth: float, color: str) -> Mesh:
    """Overlapping courses of tiles, pitched at 38 degrees from a ridge along z at the origin."""
    course = span / 2 / cos(38) / 4
    slope = join(box(course * 1.12, 0.13, depth - 0.03 * i, color).turned(z=6)
                 .painted(lambda v: mix(v.color, rgb(WHITE), 0.13 * (i % 2)))
                 .at(course * (i + 0.5), 0, 0) for i in range(4))
    return slope.turned(z=-38).paired() + box(0.3, 0.2, depth + 0.1, color).at(0, -0.04, 0)


def cottage(roof: str, paint: str, gable_in_front: bool) -> Mesh:
    """4 wide and 3.2 deep, with its chimney's mouth at (1.1, 4.3, -0.5)."""
    span, depth = (4.0, 3.2) if gable_in_front else (3.2, 4.0)
    half, ridge = span / 2, 2.2 + span * 0.39
    shell = prism([(-half, 0), (half, 0), (half, 2.2), (0, ridge), (-half, 2.2)], depth, PLASTER)
    shell += gable_roof(span + 0.8, depth + 0.7, roof).at(0, ridge + 0.02, 0)
    porthole = post(0.36, 0.36, 0.06, WHITE, 10) + post(0.26, 0.26, 0.08, GLASS, 10)
    shell += porthole.turned(x=90).at(0, 2.8, depth / 2).around(2)
    frame = (box(0.2, 2.2, 0.2, TIMBER).at(1.94, 0, 1.54).paired().around(2) +
             box(4.06, 0.15, 3.26, TIMBER).at(0, 2.02, 0) + box(4.14, 0.3, 3.34, STONE))
    chimney = box(0.5, 1.6, 0.5, "#c98a70") + box(0.64, 0.16, 0.64, WHITE).at(0, 1.5, 0)
    return (shell.turned(y=0 if gable_in_front else 90) + frame + door(paint).at(0, 0, 1.64) +
            window_box().at(1.22, 0.95, 1.6).paired() + chimney.at(1.1, 2.6, -0.5) +
            window().turned(y=90).at(2, 0.95, 0).paired())


def windmill() -> Mesh:
    """The hub of its sails is at (0, 5.6, 1.75)."""
    tower = lathe([(2, 0), (1.3, 5.2)], 8, PLASTER) + post(2.1, 2.03, 0.6, STONE, 8)
    cap = lathe([(0, 5), (1.65, 5), (1.45, 5.9), (0.8, 6.7), (0, 7.1)], 8, RED)
    return ((tower + cap).turned(y=22.5).faceted() + door("#3f8fd0").at(0, 0, 1.9) +
            window().turned(x=-7).at(0, 2.8, 1.5))


def sails() -> Mesh:
    arm = box(0.12, 3.5, 0.1, TIMBER) + box(0.85, 2.6, 0.04, WHITE).at(0.46, 0.8, 0)
    arm += join(box(0.92, 0.05, 0.08, WOOD).at(0.46, 0.8 + 0.64 * i, 0) for i in range(5))
    return join(arm.turned(z=90 * i) for i in range(4)) + egg(0.26, 0.26, 0.45, TIMBER, 8)


def well() -> Mesh:
    wall = lathe([(0.8, 0), (0.76, 0.55), (0.85, 0.55), (0.85, 0.72), (0.58, 0.72), (0.58, 0.4)],
                 10, STONE).faceted()
    return (wall + post(0.6, 0.6, 0.5, "#3fb8e0", 10) +
            box(0.12, 1.2, 0.12, TIMBER).at(0.7, 0.7, 0).paired() +
            gable_roof(1.4, 1.9, "#3f8fd0").turned(y=90).at(0, 2.3, 0) +
            box(1.4, 0.08, 0.08, WOOD).at(0, 1.5, 0) + post(0.12, 0.16, 0.22, WOOD).at(0, 1.1, 0))


def stall() -> Mesh:
    awning = join((box(0.36, 0.05, 1.5, color).turned(x=18).at(0, 2.15, 0) +
                   arch(0.36, 0.26, 0.04, color).turned(z=180).at(0, 1.96, 0.72))
                  .at(0.36 * i - 1.08, 0, 0) for i, color in enumerate([RED, WHITE] * 3 + [RED]))
    crates = join((box(0.6, 0.12, 0.6, TIMBER) + ball(0.13, color, 6).at(0.13, 0.2, 0.13).around(4))
                  .at(x, 0.75, 0.15)
                  for x, color in ((-0.7, RED), (0, "#ffb02e"), (0.7, "#a6d84a")))
    return (box(2.2, 0.75, 1, WOOD) + awning + crates +
            (box(0.09, 2, 0.09, TIMBER).at(1.1, 0, 0.5) +
             box(0.09, 2.3, 0.09, TIMBER).at(1.1, 0, -0.5)).paired())


def fence() -> Mesh:
    """2 long, along x."""
    picket = prism([(-0.09, 0), (0.09, 0), (0.09, 0.68), (0, 0.8), (-0.09, 0.68)], 0.05, WHITE)
    return (join(picket.at(0.4 * i - 0.8, 0, 0) for i in range(5)) +
            join(box(2, 0.08, 0.04, "#eadfcc").at(0, y, -0.04) for y in (0.2, 0.5)))


def bridge() -> Mesh:
    """Its deck is level with the ground, and runs 4.4 along z."""
    planks = join(box(2.3, 0.16, 0.37, WOOD if i % 2 else "#dcab6c").at(0, -0.12, 0.4 * i - 2)
                  for i in range(11))
    pile = post(0.1, 0.1, 1.25, TIMBER).at(0, -0.5, 0) + ball(0.125, WOOD, 6).at(0, 0.8, 0)
    rail = join(pile.at(0, 0, z) for z in (-1.9, 0, 1.9)) + box(0.08, 0.1, 3.8, WOOD).at(0, 0.5, 0)
    return planks + rail.at(1.15, 0, 0).paired()


def lamp() -> Mesh:
    return (lathe([(0.16, 0), (0.06, 0.35), (0.045, 2), (0.15, 2.08)], 6, IRON) +
            post(0.13, 0.19, 0.34, "#fff0a8").at(0, 2.08, 0) +
            post(0.27, 0, 0.22, IRON).at(0, 2.42, 0))


def parasol() -> Mesh:
    """With a towel beneath it."""
    gores = join(face([(0, 2.3, 0), (-0.35, 1.85, 1.3), (0.35, 1.85, 1.3)], (RED, WHITE)[i % 2])
                 .turned(y=30 * i) for i in range(12))
    towel = join(box(0.9, 0.04, 0.3, ("#2fa8a0", WHITE)[i % 2]).at(1, 0, 0.3 * i) for i in range(5))
    return (gores + post(0.04, 0.04, 2.4, WOOD)).turned(z=-10) + towel


def boat() -> Mesh:
    hull = lathe([(0, -0.1), (0.7, -0.05), (1, 0.4), (0.85, 0.4), (0.7, 0.12), (0, 0.12)], 10, RED)
    sail = prism([(0.05, 0.75), (1.3, 0.75), (0.05, 2.7)], 0.03, WHITE)
    return hull.faceted().scaled(1.5, 1, 0.65) + post(0.05, 0.04, 2.8, TIMBER) + sail
