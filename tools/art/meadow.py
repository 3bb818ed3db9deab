"""The meadow: a bird among hills on a bright morning. All is drawn unlit, so light is baked in."""

from .files import Picture
from .mesh import Mesh, ball, egg, join, lathe, post, sin
from .nature import (butterfly_wings, cloud, dome, flower, pine, rock, round_tree, skyline, spiral)

HAZE = "#cfe9dc"
BLUE, DEEP_BLUE, WHITE, AMBER, INK = "#3f9df0", "#2b62c9", "#fffaf0", "#ffab2e", "#22203a"


def lit(mesh: Mesh) -> Mesh:
    return mesh.baked((-0.4, 0.8, 0.3), "#8fa6bd")


def feathered(mesh: Mesh) -> Mesh:
    """Lit from straight above, since the bird turns."""
    return mesh.baked((0, 1, 0), "#c4c2dc")


def bird() -> Mesh:
    body = egg(0.56, 0.52, 0.66, BLUE, 18).graded((-0.4, DEEP_BLUE), (0.3, BLUE))
    breast = egg(0.48, 0.46, 0.48, AMBER, 18).graded((-0.35, WHITE), (0.15, "#ff8a4a"))
    plume = egg(0.11, 0.04, 0.42, BLUE).at(0, 0, -0.36)
    tail = join(plume.turned(y=angle).turned(x=38) for angle in (-26, 0, 26))
    tail = tail.graded((0.1, BLUE), (0.36, DEEP_BLUE), (0.42, WHITE))
    return feathered(body.turned(x=-14).at(0, 1.25, 0) + breast.at(0, 1.22, 0.22) +
                     tail.at(0, 1.35, -0.5))


def head() -> Mesh:
    """Turns about the neck."""
    skull = egg(0.43, 0.4, 0.42, BLUE, 18).graded((-0.3, BLUE), (0.4, "#74c4ff"))
    eye = egg(0.065, 0.085, 0.05, INK) + ball(0.026, "#ffffff", 6).at(0.012, 0.035, 0.035)
    side = (egg(0.25, 0.24, 0.2, WHITE, 14).at(0, -0.03, 0.23) + eye.at(0, 0.03, 0.405) +
            egg(0.07, 0.045, 0.03, "#ff9c9c").turned(x=25, y=25).at(0.1, -0.11, 0.39))
    beak = post(0.1, 0, 0.3, AMBER, 8).turned(x=96).at(0, -0.05, 0.37)
    quill = egg(0.04, 0.18, 0.06, AMBER, 8).at(0, 0.16, 0).graded((0.05, BLUE), (0.3, "#ffd84a"))
    crest = join(quill.sized(size).turned(x=angle) for size, angle in
                 ((0.9, 8), (1.15, -24), (0.95, -56)))
    whole = skull + side.turned(y=36).paired() + beak + crest.at(0, 0.35, 0)
    return feathered(whole).at(0, 0.25, 0)


def wing() -> Mesh:
    """The one at +x. It hangs from the shoulder."""
    quills = join(egg(0.06, size, 0.15, BLUE).at(0, -size * 0.75, 0).turned(x=angle)
                  for size, angle in ((0.28, 25), (0.35, 48), (0.42, 70)))
    return feathered(quills.graded((-0.42, "#213f9c"), (0, "#3585e6")).turned(z=16))


def leg() -> Mesh:
    """Hangs 0.9 from the hip."""
    toe = egg(0.035, 0.03, 0.14, AMBER, 6).at(0, 0.03, 0.11)
    toes = join(toe.turned(y=angle) for angle in (-35, 0, 35, 180))
    return feathered(post(0.032, 0.04, 0.9, AMBER) + toes).at(0, -0.9, 0)


def sky() -> Mesh:
    air = dome([(-90, HAZE), (0, HAZE), (3, "#d2eef2"), (9, "#9fd6f7"), (20, "#62b0f0"),
                (45, "#3f8ae0"), (90, "#3470cc")])

    def ridge(i: int, seed: int) -> float:
        return (1 - abs(sin(i * 6 + seed)) + 0.45 * (1 - abs(sin(i * 17 + seed * 3))) +
                0.45 * sin(i * 4 + seed * 2) + 0.06 * sin(i * 74))
    peaks = skyline(470, [20 + 22 * ridge(i, 40) for i in range(180)], -6, "#9cc4e4", HAZE)
    peaks += skyline(460, [9 + 13 * ridge(i, 110) for i in range(180)], -10, "#8fbfc8", HAZE)
    return air + peaks


def flowers(petal: str, heart: str) -> Mesh:
    return join(flower(petal, heart, 1.1 + 0.07 * (i % 4), 0.12).turned(y=i * 47 % 140 - 70)
                .at(x, 0, z) for i, (x, z) in enumerate(spiral(9, 1.5)))


def lupins() -> Mesh:
    spike = lathe([(0, 0.8), (0.1, 0.95), (0.06, 1.05), (0.085, 1.14), (0.045, 1.24), (0.06, 1.32),
                   (0, 1.52)], 5, WHITE).graded((0.8, "#6a58d0"), (1.5, "#e6c4ff"))
    spike += lathe([(0.018, 0), (0.014, 0.85)], 3, "#3f8f45")
    return join(spike.sized(0.95 + 0.08 * (i % 3)).turned(z=i * 5 % 13 - 6).at(x, 0, z)
                for i, (x, z) in enumerate(spiral(6, 0.9)))


def art() -> dict[str, Mesh | Picture]:
    return {"bird": bird(), "head": head(), "wing": wing(), "leg": leg(), "sky": sky(),
            "cloud": cloud("#c8e0f4", "#ffffff", 14).baked((-0.4, 0.8, 0.3), "#e0eaf8"),
            "oak": lit(round_tree("#2f7a45", "#a8d848", 12)),
            "pine": lit(pine("#1b5a44", "#4f9c52")), "rock": lit(rock("#7d8c8c", "#e0e2d4")),
            "daisies": flowers(WHITE, "#ffc83d"), "poppies": flowers("#ff5c48", "#5a2438"),
            "lupins": lupins(), "butterfly": butterfly_wings().at(1.5, 0, 0)}
