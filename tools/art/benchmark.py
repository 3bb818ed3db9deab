"""The models of the scenes in tools/peer: the island's, with a texture to sample at every pixel."""

from . import animals, village
from .files import Picture
from .ground import confetti
from .mesh import Mesh
from .nature import pine, rock


def unwrapped(mesh: Mesh) -> Mesh:
    """The uvs are a slanted projection, so that no upright or level face has them collapse."""
    return Mesh(v._replace(uv=(v.position[0] + v.position[1] / 2,
                               v.position[2] + v.position[1] / 3)) for v in mesh.vertices)


def art() -> dict[str, Mesh | Picture]:
    meshes = {"house": village.cottage("#ec5f50", "#2fa8a0", True).sized(0.42),
              "fence": village.fence(),
              "pine": pine("#1f7a58", "#58b866").sized(0.6),
              "rock": rock("#9a98a8", "#d8d4d4").sized(0.4),
              "lamb": animals.sheep().sized(0.6),
              "sheep": animals.sheep(14).sized(1.2).at(0, -0.75, 0)}
    grain = confetti(12, 3, ("#c8c0b8", "#ffffff"), False)._replace(side=512)
    return {"grain": grain, **{name: unwrapped(mesh) for name, mesh in meshes.items()}}
