"""A limit that a file's header shows is named even where the file is too large to read."""

import os
import struct

from file_makers import Gltf, png_chunk
from models import ModelTest, quad

GIB = 1 << 30


class LargeFiles(ModelTest):
    def write_large(self, name: str, head: bytes, size: int = 3 * GIB) -> None:
        """The rest is a hole, which takes no room on the disk."""
        os.truncate(self.write(name, head), size)

    def peak_kib(self, name: str, says: str) -> int:
        process = self.start("info", name)
        assert process.stderr
        self.assertRegex(process.stderr.read().decode(), says)
        return int(os.wait4(process.pid, 0)[2].ru_maxrss)

    def test_models(self) -> None:
        self.write_large("a.stl", struct.pack("<80sI", b"solid", 64_000_001), 84 + 50 * 64_000_001)
        gltf = Gltf()
        gltf.doc["accessors"][1]["count"] = 3 * 64_000_001
        self.write_large("a.glb", struct.pack("<4sII", b"glTF", 2, 3 * GIB) + gltf.glb()[12:])
        for name in ("a.stl", "a.glb"):
            self.assertLess(self.peak_kib(name, "limit of 64 million"), GIB >> 11)

    def test_images_by_every_route(self) -> None:
        header = png_chunk(b"IHDR", struct.pack(">IIBBBBB", 20000, 20000, 8, 6, 0, 0, 0))
        self.write_large("a.png", b"\x89PNG\r\n\x1a\n" + header, GIB)
        self.write_large("a.tga", struct.pack("<BBB9xHHBB", 0, 0, 2, 20000, 20000, 32, 8), GIB)
        gltf = Gltf()
        gltf.texture({"uri": "a.png"})
        self.write("a.gltf", gltf.text())
        self.write("a.yaml", "objects: [{mesh: box, material: {texture: a.tga}}]")
        self.write("b.yaml", "objects: [{mesh: {shape: terrain, heightmap: a.png}}]")
        for name in ("a.gltf", "a.yaml", "b.yaml"):
            self.assertLess(self.peak_kib(name, "20000x20000.* limit .* 16384"), GIB >> 11)

    def test_other_formats_get_the_list_whatever_they_hold(self) -> None:
        self.write_large("a.blend", b"BLENDER")
        self.write("a.dae", '<?xml version="1.0"?><COLLADA note="made by: me"/>')
        for name in ("a.blend", "a.dae"):
            self.refused("info", name, says="glTF, GLB, OBJ, FBX or STL")
        self.write("a.scene", "objects: [{mesh: box}]")
        self.camber("info", "a.scene")

    def test_a_large_file_within_the_limits_loads(self) -> None:
        gltf = Gltf()
        gltf.data += bytes(65 << 20)
        self.assert_draws("a.glb", gltf.glb(), quad())
