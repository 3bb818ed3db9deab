"""The installed tree: its program, libraries, headers and manual."""

import shutil

from cli import ROOT, pixels
from installed import PREFIX, STRICT, InstalledTest, quoted


class InstallTest(InstalledTest):
    def test_a_moved_copy_renders_its_own_worlds(self) -> None:
        for part in ("bin/camber", "share/camber"):
            self.shell(f"mkdir -p moved/$(dirname {part}) && cp -r {quoted(PREFIX / part)} "
                       f"moved/{part}")
        for world in ("runner", "island", "meadow"):
            self.shell(f"moved/bin/camber render {world} --size 64x36 --strict")
            self.camber("render", world, "--size=64x36", "-o", "built.png",
                        env=self.env | {"CAMBER_ASSETS": str(ROOT / "assets")})
            self.assertEqual(pixels(self.folder / f"{world}.png"),
                             pixels(self.folder / "built.png"))
        shutil.rmtree(self.folder / "moved/share/camber/island")
        self.shell("moved/bin/camber render island", status=2)

    def test_libraries_offer_only_public_names(self) -> None:
        for library in ("libcamber", "libcamber-core"):
            names = self.symbols(f"{library}.so")
            self.assertIn("cb_render", names)
            self.assertEqual([name for name in names if not name.startswith("cb_")], [])
            self.assertEqual(self.symbols(f"{library}.a"), names)

    def dynamic_section(self, library: str, tag: str) -> list[str]:
        lines = self.shell(f"objdump -p {quoted(self.libdir / library)}").splitlines()
        return [words[1] for words in map(str.split, lines) if words[:1] == [tag]]

    def test_libraries_have_a_soname(self) -> None:
        for library in ("libcamber.so", "libcamber-core.so"):
            self.assertEqual(self.dynamic_section(library, "SONAME"), [f"{library}.1"])
            self.assertTrue((self.libdir / f"{library}.1").exists())

    def test_the_core_needs_only_the_c_library(self) -> None:
        for needed in self.dynamic_section("libcamber-core.so", "NEEDED"):
            self.assertRegex(needed, r"^(libc|libm|libpthread)\.so|^ld-")

    def test_each_header_compiles_alone_as_c_and_cpp(self) -> None:
        headers = sorted(PREFIX.glob("include/camber/*.h"))
        self.assertEqual([path.name for path in headers],
                         sorted(path.name for path in ROOT.glob("include/camber/*.h")))
        for header in headers:
            self.write(f"{header.stem}.c", f"#include <camber/{header.name}>\n")
        for compiler in ("cc -std=c11", "c++ -std=c++11 -xc++"):
            self.shell(f"{compiler} {STRICT} -fsyntax-only $(pkg-config --cflags camber) *.c")

    def test_a_cpp_program_links(self) -> None:
        self.write("version.cpp", "#include <camber/camber.h>\n#include <stdio.h>\n"
                                  "int main() { puts(cb_version()); }\n")
        self.shell("c++ version.cpp $(pkg-config --cflags --libs camber) -o version")
        for package in ("camber", "camber-core"):
            self.assertEqual(self.shell("./version"),
                             self.shell(f"pkg-config --modversion {package}"))

    def test_the_man_page_completion_and_schema_are_there(self) -> None:
        share = PREFIX / "share"
        self.assertIn("render", (share / "man/man1/camber.1").read_text("utf-8"))
        completion = quoted(share / "bash-completion/completions/camber")
        self.assertIn("camber", self.shell(f"source {completion} && complete -p camber"))
        self.assertTrue((share / "camber/scene.schema.json").is_file())
