"""Pictures, and the GLB and PNG encodings."""

import json
import struct
import zlib
from typing import Callable, NamedTuple, Sequence

from .mesh import Color, Mesh, Vertex, clamp

FLOAT, UNSIGNED_SHORT = 5126, 5123


class Picture(NamedTuple):
    """An opaque square, whose colour at (u, v) is given by `paint`."""
    side: int
    paint: Callable[[float, float], Color]


def encode_png(picture: Picture) -> bytes:
    def pixel(x: int, y: int) -> list[int]:
        samples = [picture.paint((x + dx) / picture.side, (y + dy) / picture.side)
                   for dx, dy in ((0.375, 0.125), (0.875, 0.375), (0.125, 0.625), (0.625, 0.875))]
        return [sum(round(255 * sample[i]) for sample in samples) // 4 for i in range(3)]

    def chunk(body: bytes) -> bytes:
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    side = range(picture.side)
    rows = b"".join(b"\0" + bytes(value for x in side for value in pixel(x, y)) for y in side)
    header = struct.pack(">IIBBBBB", picture.side, picture.side, 8, 2, 0, 0, 0)
    return (b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR" + header) +
            chunk(b"IDAT" + zlib.compress(rows, 9)) + chunk(b"IEND"))


def snapped(values: Sequence[float]) -> tuple[float, ...]:
    """On a grid that 32-bit floats hold exactly, so that near twins become one vertex."""
    return tuple(round(value * 4096) / 4096 for value in values)


def linear(color: Color) -> tuple[float, ...]:
    """glTF's vertex colours are linear; these are 16-bit."""
    levels = [round(clamp(channel) * 255) / 255 for channel in color[:3]]
    light = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in levels]
    return tuple(round(65535 * channel) for channel in (*light, color[3]))


def attributes(vertex: Vertex) -> tuple[tuple[float, ...], ...]:
    return (snapped(vertex.position), snapped(vertex.normal), linear(vertex.color),
            snapped(vertex.uv or ()))


def encode_glb(mesh: Mesh) -> bytes:
    numbers: dict[tuple[tuple[float, ...], ...], int] = {}
    indices = [(numbers.setdefault(attributes(v), len(numbers)),) for v in mesh.vertices]
    positions, normals, colors, uvs = zip(*numbers)
    data = bytearray()
    views: list[object] = []
    accessors: list[object] = []

    def add(rows: Sequence[Sequence[float]], component: int, **more: object) -> int:
        flat = [value for row in rows for value in row]
        packed = struct.pack(f"<{len(flat)}{'f' if component == FLOAT else 'H'}", *flat)
        views.append({"buffer": 0, "byteOffset": len(data), "byteLength": len(packed)})
        data.extend(packed + bytes(-len(packed) % 4))
        kind = "SCALAR" if len(rows[0]) == 1 else f"VEC{len(rows[0])}"
        accessors.append({"bufferView": len(views) - 1, "componentType": component,
                          "count": len(rows), "type": kind, **more})
        return len(accessors) - 1

    axes = list(zip(*positions))
    named = {"POSITION": add(positions, FLOAT, min=list(map(min, axes)), max=list(map(max, axes))),
             "NORMAL": add(normals, FLOAT),
             "COLOR_0": add(colors, UNSIGNED_SHORT, normalized=True)}
    if all(uvs):
        named["TEXCOORD_0"] = add(uvs, FLOAT)
    primitive = {"attributes": named, "indices": add(indices, UNSIGNED_SHORT)}
    text = json.dumps({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}],
                       "nodes": [{"mesh": 0}], "meshes": [{"primitives": [primitive]}],
                       "accessors": accessors, "bufferViews": views,
                       "buffers": [{"byteLength": len(data)}]}, separators=(",", ":")).encode()
    text += b" " * (-len(text) % 4)
    return (struct.pack("<4sII", b"glTF", 2, 28 + len(text) + len(data)) +
            struct.pack("<I4s", len(text), b"JSON") + text +
            struct.pack("<I4s", len(data), b"BIN\0") + data)
