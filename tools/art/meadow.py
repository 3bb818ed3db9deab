"""The meadow: a bird among hills on a bright morning. All is drawn unlit, so light is baked in."""

from .files import Picture
from .mesh import Mesh, ball, cos, egg, join, lathe, post, sin
from .nature import (STEM, butterfly_wings, cloud, dome, flower, pine, rock, round_tree, skyline,
                     spiral)

HAZE = "#cfe9dc"
BLUE, DEEP_BLUE, WHITE, AMBER, INK = "#3f9df0", "#2b62c9", "#fffaf0", "#ffab2e", "#22203a"


def lit(mesh: Mesh) -> Mesh:
    return mesh.baked((-0.4, 0.8, 0.3), "#8fa6bd")


def feathered(mesh: Mesh) -> Mesh:
    """Lit from straight above, since the bird turns."""
    return mesh.baked((0, 1, 0), "#dcd8e8")


def patch(angle: float, color: str) -> Mesh:
    """A cap that lies just outside the unit sphere, within `angle` of +z. Its edge is smooth,
    where that of two spheres that cross would be ragged."""
    rim = [(1.02 * sin(angle * i / 5), 1.02 * cos(angle * i / 5)) for i in range(5, -1, -1)]
    return lathe(rim, 18, color).turned(x=90)


def bird() -> Mesh:
    body = ball(1, BLUE, 18).graded((-0.8, DEEP_BLUE), (0.5, BLUE))
    breast = patch(58, WHITE).turned(x=22)
    breast = breast.graded((-0.75, WHITE), (-0.2, "#ffc060"), (0.4, "#ff8438"))
    return feathered((body + breast).scaled(0.6, 0.56, 0.66).at(0, 1.08, 0))


def tail() -> Mesh:
    """A raised fan, since the bird is mostly seen from behind. It turns about its root."""
    plume = egg(0.12, 0.36, 0.04, BLUE, 12).at(0, 0.34, 0)
    plume = plume.graded((0.1, "#213f9c"), (0.5, DEEP_BLUE), (0.56, WHITE), (0.7, WHITE))
    plumes = join(plume.sized(1 - 0.1 * abs(i)).turned(z=24 * i).at(0, 0, 0.02 * abs(i))
                  for i in range(-2, 3))
    return feathered(plumes.turned(x=-38))


def head() -> Mesh:
    """Turns about the neck."""
    skull = ball(1, BLUE, 18).graded((-0.7, BLUE), (1, "#74c4ff"))
    eye = egg(0.17, 0.22, 0.07, INK, 14) + ball(0.06, "#ffffff", 8).at(0.02, 0.09, 0.04)
    blush = egg(0.15, 0.09, 0.03, "#ff9c9c").at(0, 0, 1.01).turned(x=14, y=12)
    side = patch(34, WHITE) + eye.at(0, 0, 1.01).turned(x=-8, y=-2) + blush
    beak = post(0.2, 0, 0.6, AMBER, 8).graded((0, "#ff9420"), (0.5, "#ffd24a"))
    quill = egg(0.1, 0.36, 0.14, AMBER, 8).at(0, 0.3, 0)
    quill = quill.graded((0.05, "#74c4ff"), (0.3, "#ffc060"), (0.6, "#ff8438"))
    crest = join(quill.sized(size).turned(x=back, z=aside) for size, back, aside in
                 ((0.8, 0, 32), (1.1, -20, 0), (0.8, -35, -32)))
    whole = (skull + side.turned(x=10, y=27).paired() + beak.turned(x=96).at(0, -0.22, 0.93) +
             crest.at(0, 0.9, 0))
    return feathered(whole.scaled(0.5, 0.46, 0.47)).at(0, 0.28, 0)


def wing() -> Mesh:
    """The one at +x. It hangs from the shoulder."""
    quills = join(egg(0.06, size, 0.15, BLUE).at(0, -size * 0.75, 0).turned(x=angle)
                  for size, angle in ((0.28, 25), (0.35, 48), (0.42, 70)))
    return feathered(quills.graded((-0.5, WHITE), (-0.4, "#213f9c"), (0, "#3585e6"))
                     .turned(z=22))


def leg() -> Mesh:
    """Hangs 0.65 from the hip."""
    toe = egg(0.04, 0.035, 0.15, AMBER, 6).at(0, 0.03, 0.11)
    toes = join(toe.turned(y=angle) for angle in (-35, 0, 35, 180))
    return feathered(post(0.035, 0.045, 0.65, AMBER) + toes).at(0, -0.65, 0)


def sky() -> Mesh:
    air = dome([(-90, HAZE), (0, HAZE), (3, "#d2eef2"), (9, "#9fd6f7"), (20, "#62b0f0"),
                (45, "#3f8ae0"), (90, "#3470cc")])

    def ridge(i: int, seed: int) -> float:
        return (1 - abs(sin(i * 6 + seed)) + 0.45 * (1 - abs(sin(i * 17 + seed * 3))) +
                0.45 * sin(i * 4 + seed * 2) + 0.06 * sin(i * 74))
    peaks = skyline(470, [20 + 22 * ridge(i, 40) for i in range(180)], -6, "#80b0e0", HAZE)
    peaks += skyline(460, [9 + 13 * ridge(i, 110) for i in range(180)], -10, "#6cb0b8", HAZE)
    return air + peaks


def flowers(petal: str, heart: str) -> Mesh:
    return join(flower(petal, heart, 0.8 + 0.07 * (i % 4), 0.15).turned(y=i * 47 % 140 - 70)
                .at(x, 0, z) for i, (x, z) in enumerate(spiral(9, 1.5)))


def lupins() -> Mesh:
    spike = lathe([(0, 0.8), (0.1, 0.95), (0.06, 1.05), (0.085, 1.14), (0.045, 1.24), (0.06, 1.32),
                   (0, 1.52)], 5, WHITE).graded((0.8, "#6a58d0"), (1.5, "#e6c4ff"))
    spike += lathe([(0.018, 0), (0.014, 0.85)], 3, STEM)
    return join(spike.sized(0.85 + 0.08 * (i % 3)).turned(z=i * 5 % 13 - 6).at(x, 0, z)
                for i, (x, z) in enumerate(spiral(6, 0.9)))


def art() -> dict[str, Mesh | Picture]:
    return {"bird": bird(), "head": head(), "tail": tail(), "wing": wing(), "leg": leg(),
            "sky": sky(),
            "cloud": cloud("#c8e0f4", "#ffffff", 14).baked((-0.4, 0.8, 0.3), "#e0eaf8"),
            "oak": lit(round_tree("#246848", "#a8dc48", 12)),
            "pine": lit(pine("#1b5a44", "#4f9c52")), "rock": lit(rock("#7d8c8c", "#e0e2d4")),
            "daisies": flowers(WHITE, "#ffc83d"), "poppies": flowers("#ff5c48", "#5a2438"),
            "lupins": lupins(), "butterfly": butterfly_wings().at(1.5, 0, 0)}
