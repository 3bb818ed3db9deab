"""Holds today's Camber to what each release left in tests/releases. docs/testing.md describes those
folders. Nothing here may be made to pass by changing them."""

import hashlib
import json
import re
import shutil
import sys
from collections.abc import Callable, Iterator
from functools import wraps
from pathlib import Path
from typing import Any

from cli import ROOT
from installed import PREFIX, InstalledTest, quoted

RELEASES = sorted(path for path in (ROOT / "tests/releases").iterdir() if path.is_dir())
RENDERERS = ("reference", "auto")
STATIC = "$(pkg-config --static --libs camber | sed s/-lcamber/-l:libcamber.a/)"
FIELD = re.compile(r"field (\w+)\.(\w+): .*, offset (\d+), size (\d+)")


def fields(abi: set[str]) -> Iterator[tuple[str, str, set[int]]]:
    """Each one's struct, its name and the bytes that it covers."""
    for match in filter(None, map(FIELD.fullmatch, sorted(abi))):
        yield match[1], match[2], set(range(int(match[3]), int(match[3]) + int(match[4])))


def scene_promises(schema: Any, path: str = "") -> Iterator[str]:
    """Each key of a scene, its default and the words that it takes."""
    if "default" in schema:
        yield f"{path} defaults to {json.dumps(schema['default'])}"
    for word in schema.get("enum", []):
        yield f"{path} takes {json.dumps(word)}"
    for key, value in schema.get("properties", {}).items():
        yield f"{path}.{key} is a key"
        yield from scene_promises(value, f"{path}.{key}")
    for part in [*schema.get("anyOf", []), *schema.get("allOf", []), schema.get("items")]:
        if isinstance(part, dict):
            yield from scene_promises(part, path)


def for_each_release(test: Callable[["ReleaseTest"], None]) -> Callable[["ReleaseTest"], None]:
    """Runs the test in a copy of each release's folder, where it can spoil nothing."""
    @wraps(test)
    def run(self: "ReleaseTest") -> None:
        self.assertTrue(RELEASES)
        scratch = self.folder
        for release in RELEASES:
            with self.subTest(release=release.name):
                self.folder = shutil.copytree(release, scratch / release.name)
                test(self)
    return run


class ReleaseTest(InstalledTest):
    maxDiff = None

    @for_each_release
    def test_its_files_are_as_it_left_them(self) -> None:
        sums = {f"{hashlib.sha256((self.folder / name).read_bytes()).hexdigest()}  {name}"
                for name in self.files() if name != "SHA256SUMS"}
        self.assertEqual(sums, set((self.folder / "SHA256SUMS").read_text().splitlines()),
                         "a release's files never change: restore them from git")

    def results(self, folders: list[str], *arguments: str) -> list[Any]:
        """Those of `camber test`, for the folders and then for the models by name."""
        models = [str(path.relative_to(self.folder)) for path in self.folder.glob("models/*.*")]
        results = []
        for paths in (folders, ["--size=96x64", *models]):
            output, messages = self.start("test", "--json", *arguments, *paths).communicate()
            self.assertTrue(output, messages)
            results += json.loads(output)["results"]
        return results

    @for_each_release
    def test_every_golden_passes(self) -> None:
        goldens = set(self.folder.rglob("golden/*.png"))
        for isa in RENDERERS:
            with self.subTest(isa=isa):
                results = self.results(["."], "--isa", isa)
                self.assertEqual([f"{result['name']}: {result['message']}" for result in results
                                  if result["status"] != "passed"], [])
                self.assertEqual({self.folder / result["golden"] for result in results}, goldens)

    @for_each_release
    def test_a_failure_is_explained_from_the_goldens_record(self) -> None:
        """Only what was changed is blamed, so values, meshes and textures compare as they did."""
        results = self.results(["scenes", "worlds"],
                               "--set", "fog={color: '#ff00ff', start: 0, end: 0.01}")
        for result in results:
            with self.subTest(result["name"]):
                self.assertTrue(result["by_object"])
                self.assertFalse(result["edited"])
                blamed = {change["input"].split(".")[0] for change in result["changes"]}
                self.assertEqual(blamed - {"version"}, {"fog"})

    @for_each_release
    def test_its_scene_keys_keep_their_defaults_and_words(self) -> None:
        """Another test holds today's schema to the table that scenes are read by."""
        then, today = (set(scene_promises(json.loads((folder / "scene.schema.json").read_bytes())))
                       for folder in (self.folder, PREFIX / "share/camber"))
        self.assertTrue(then)
        self.assertEqual(sorted(then - today), [])

    def abi(self, *arguments: str | Path) -> set[str]:
        return set(self.call(sys.executable, ROOT / "tools/abi.py", *arguments).splitlines())

    @for_each_release
    def test_its_functions_fields_and_constants_are_unchanged(self) -> None:
        then, today = self.abi(self.folder / "include"), self.abi(PREFIX / "include")
        self.assertTrue(then)
        self.assertEqual(sorted(then - today), [])

    @for_each_release
    def test_new_fields_lie_in_its_reserved_words(self) -> None:
        """Padding will not do, since its programs need not have cleared that."""
        then = self.abi(self.folder / "include", "--reserved")
        room: dict[str, set[int]] = {}
        for struct, name, covered in fields(then):
            room.setdefault(struct, set()).update(covered if name == "reserved" else ())
        added = fields(self.abi(PREFIX / "include") - then)
        self.assertEqual([f"{struct}.{name}" for struct, name, covered in added
                          if struct in room and not covered <= room[struct]], [])

    def check_programs(self, pattern: str, include: Path, libraries: str, *isas: str) -> None:
        """Each must succeed, and print the text file of its name if there is one."""
        sources = sorted(self.folder.glob(f"programs/{pattern}.c"))
        self.assertTrue(sources)
        for source in sources:
            self.shell(f"cc -std=c11 -Werror=implicit-function-declaration -I{quoted(include)} "
                       f"{quoted(source)} {libraries} -lcmocka -o program")
            expected = source.with_suffix(".txt")
            for isa in isas:
                with self.subTest(program=source.name, isa=isa):
                    printed = self.call("./program", isa)
                    if expected.exists():
                        self.assertEqual(printed, expected.read_text())

    def shared(self, library: str) -> str:
        """Linked by the name that the release's programs ask the loader for."""
        return quoted(self.libdir / f"lib{library}.so.{self.folder.name.split('.')[0]}")

    @for_each_release
    def test_programs_built_with_its_headers_run_with_todays_library(self) -> None:
        self.check_programs("*", self.folder / "include", self.shared("camber"), *RENDERERS)

    @for_each_release
    def test_programs_built_with_its_headers_run_with_todays_core(self) -> None:
        self.check_programs("core*", self.folder / "include", self.shared("camber-core"), "auto")

    @for_each_release
    def test_its_programs_build_with_todays_headers(self) -> None:
        for libraries in (self.shared("camber"), STATIC):
            self.check_programs("*", PREFIX / "include", libraries, "auto")
