"""FBX and STL, each as text and in binary."""

import struct
from typing import Any

from file_makers import QUAD, Json, fbx, patches, saved, stl_binary, stl_text
from models import TEXTURED, ModelTest, quad


class Fbx(ModelTest):
    def shows(self, expected: Json, **how: Any) -> None:
        for binary in (False, True):
            with self.subTest(binary=binary):
                self.assert_draws("a.fbx", fbx(binary, **how), expected)

    def test_metres_with_y_up_and_white(self) -> None:
        self.shows(quad())
        self.shows(quad(), corners=[[100 * x, 0, 100 * y] for x, y, _ in QUAD], settings={
            "UnitScaleFactor": 1.0, "UpAxis": 2, "FrontAxis": 1, "FrontAxisSign": -1})

    def test_text_saved_on_windows(self) -> None:
        self.assert_draws("A.FBX", b"\xef\xbb\xbf" + fbx(False).replace(b"\n", b"\r\n"), quad())

    def test_a_mirrored_node(self) -> None:
        self.shows({**quad(), "scale": [-1, 0.5, 1], "position": [0.5, 0, 0]},
                   node={"Lcl Scaling": [-1, 0.5, 1], "Lcl Translation": [0.5, 0, 0]})

    def test_a_concave_face(self) -> None:
        corners = [[1, 1, 0], [0, 0, 0], [-1, 1, 0], [0, -1, 0]]
        self.shows(quad(positions=corners, indices=[0, 1, 3, 1, 2, 3]), corners=corners)

    def test_colour_and_opacity(self) -> None:
        self.shows(quad({"color": [1, 0.5, 0, 0.25], "blend": "alpha"}),
                   material={"DiffuseColor": [1, 0.5, 0], "Opacity": 0.25})

    def test_textures(self) -> None:
        grey = {"DiffuseColor": [0.8, 0.8, 0.8]}
        self.shows(quad(TEXTURED), material=grey, texture="D:\\art\\Patches.png")
        self.shows(quad(TEXTURED), material=grey, texture="gone.png", embedded=saved(patches()))
        self.assert_warns("a.fbx", fbx(True, material=grey, texture="gone.png"), r"gone\.png")

    def test_node(self) -> None:
        self.assert_draws("a.fbx", fbx(True), quad(), node="face")
        self.write("b.yaml", "objects: [{mesh: {file: a.fbx, node: hand}}]")
        self.refused("info", "b.yaml", says='no node named "hand".*"face"')

    def test_several_nodes_of_one_file(self) -> None:
        step = {"Lcl Translation": [0.5, 0, -1]}
        self.write("kit.fbx", fbx(
            True, material={"Opacity": 1.0}, texture="a.png", embedded=saved(patches()),
            copies=[("arm", "", step), ("hand", "arm", step),
                    ("leg", "", {"Lcl Translation": [-1, 0, 1]})]))
        arm, hand, leg = ({**quad(TEXTURED), "position": position}
                          for position in ([0.5, 0, -1], [1, 0, -2], [-1, 0, 1]))
        for nodes, objects in ((["arm"], [arm, hand]), (["leg", "hand"], [leg, hand])):
            parts = [{"mesh": {"file": "kit.fbx", "node": node}} for node in nodes]
            self.assertEqual(self.draw(parts, "--strict"), self.draw(objects))

    def test_nesting_that_overflows_assimps_stack(self) -> None:
        self.assert_refused("a.fbx", "; FBX 7.4.0\n" + "A: {\n" * 200000, ": .*damaged")


class Stl(ModelTest):
    def test_text_and_binary(self) -> None:
        files: list[str | bytes] = [stl_text(), stl_text("").upper().replace("\n", "\r\n"),
                                    stl_binary(), stl_binary(b"solid quad"), stl_binary() + b"\n"]
        for file in files:
            self.assert_draws("a.STL", file, quad())

    def test_node(self) -> None:
        other = stl_text("other").replace("1.0", "2.0")
        self.assert_draws("a.stl", other + stl_text("my part"), quad(), node="my part")

    def test_errors(self) -> None:
        self.assert_refused("a.stl", stl_binary(b"solid")[:-9], ": .*cut short")
        self.assert_refused("a.stl", stl_text()[:-14], ".*cut short")
        self.assert_refused("a.stl", struct.pack("<80sI", b"", 64000001), ": .*limit of 64 million")
