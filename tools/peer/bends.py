"""The bends of docs/bends.md in double precision, by which the peer culls and sorts."""

from typing import Any

import numpy as np

from values import Array, Node


def _on_parabola(bend: Node, h: Array, s: Array) -> tuple[Array, Array]:
    k = 2 * bend["b"]

    def arc(x: Array) -> Any:
        return (x * np.hypot(1, k * x) + np.arcsinh(k * x) / k) / 2

    forward = bend["type"] == "parabola-forward"
    x = arc(s) if forward else s / np.sqrt(np.hypot(1, k * s / 2))
    for _ in range(0 if forward else 8):
        x = x - (arc(x) - s) / np.hypot(1, k * x)
    rise = h / np.hypot(1, k * x)
    return rise - k * x * x / 2, x + rise * k * x


def _bend_world(bend: Node, local: Array) -> Array:
    """Bends points that are relative to the centre."""
    order = [2, 1, 0] if bend["axis"] == "x" else [0, 1, 2]
    w, h, s = np.moveaxis(local[..., order], -1, 0)
    reach = np.hypot(w, s) if bend["type"] == "planet" else s
    level = np.clip(reach, -bend["flat"], bend["flat"])
    beyond, radius = reach - level, bend["radius"]
    if bend["type"] == "twist":
        turn = np.radians(bend["rate"]) * beyond
        cos, sin = np.cos(turn), np.sin(turn)
        return np.take(np.stack([w * cos - h * sin, w * sin + h * cos, s], -1), order, -1)
    if bend["type"].startswith("parabola"):
        y, out = _on_parabola(bend, h, beyond)
    else:
        angle = np.clip(beyond / radius, -np.pi, np.pi)
        y, out = (radius + h) * np.cos(angle) - radius, (radius + h) * np.sin(angle)
    if bend["type"] == "planet":
        scale = (out + level) / np.maximum(reach, 1e-300)
        return np.take(np.stack([w * scale, y, s * scale], -1), order, -1)
    return np.take(np.stack([w, y, out + level], -1), order, -1)


def bend_points(bend: Node, values: dict[str, Array], points: Array) -> Array:
    """World points (..., 3) to bent view space (..., 4), in double precision."""
    if bend["type"] not in ("none", "quadratic"):
        points = values["center"] + _bend_world(bend, points - values["center"])
    eye: Array = np.concatenate([points, np.ones_like(points[..., :1])], -1) @ values["view"].T
    if bend["type"] == "quadratic":
        eye[..., :3] += (eye[..., 2:3] / bend["distance"]) ** 2 * bend["offset"][:3]
    return eye
