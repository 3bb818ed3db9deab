"""The ways in which Camber reaches a machine: make install, the .deb and the source archive."""

import os
import shutil
from pathlib import Path

from cli import CAMBER, PATIENCE, ROOT, CamberTest

BUILD = Path(CAMBER).parent


class PackageTest(CamberTest):
    def setUp(self) -> None:
        super().setUp()
        self.env.pop("CAMBER_ASSETS", None)

    def make(self, *arguments: str) -> str:
        return self.call("make", "-C", ROOT, f"BUILD={os.path.relpath(BUILD, ROOT)}", *arguments)

    def check_worlds(self, program: str) -> None:
        for world in ("runner", "island", "meadow"):
            self.call(program, "render", world, "--size=64x36", "--strict", "-o", "theirs.png")
            self.call(CAMBER, "render", world, "--size=64x36", "-o", "ours.png")
            self.call(CAMBER, "diff", "theirs.png", "ours.png")

    def test_uninstall_removes_what_install_put_there_and_no_more(self) -> None:
        places = (f"DESTDIR={self.folder}/a root", "PREFIX=/opt/it's here")
        self.write("a root/opt/it's here/lib/libother.so", "")
        before = self.files()
        self.make("install", *places)
        self.assertIn("a root/opt/it's here/bin/camber", self.files())
        self.env["PKG_CONFIG_PATH"] = f"{self.folder}/a root/opt/it's here/lib/pkgconfig"
        self.assertEqual(self.call("bash", "-c", 'eval "echo $(pkg-config --cflags camber)"'),
                         "-I/opt/it's here/include\n")
        self.make("uninstall", *places)
        self.assertEqual([str(path.relative_to(self.folder)) for path in self.folder.rglob("*")
                          if not path.is_dir()], before)

    def test_the_deb_names_its_dependencies_passes_lintian_and_works(self) -> None:
        deb = ROOT / self.make("deb").split("Wrote ")[1].splitlines()[0]
        depends = self.call("dpkg-deb", "--field", deb, "Depends")
        for library in ("libc6", "libspng", "libdeflate", "libyaml", "libjansson", "libassimp",
                        "libsdl2", "libisal",
                        "libdraco", "libmeshoptimizer", "libwebp"):
            self.assertIn(library, depends)
        self.assertNotIn("-dev", depends)
        self.call("apt-get", "install", "--simulate", "--no-install-recommends", deb)
        self.call("lintian", "--fail-on", "error", deb)
        self.call("dpkg-deb", "--extract", deb, "root")
        self.check_worlds("root/usr/bin/camber")

    def test_the_archive_builds_without_sdl2_and_with_inexact_flags(self) -> None:
        self.make("dist")
        self.call("tar", "-xf", max(BUILD.glob("camber-*.tar.gz"), key=os.path.getmtime))
        source = next(self.folder.glob("camber-*"))
        self.call("make", "-C", source, "install", "SDL2=no", "CFLAGS=-O0 -ffast-math -Werror",
                  "LDFLAGS=-ffast-math", "LDCONFIG=true", f"PREFIX={self.folder}/prefix",
                  timeout=4 * PATIENCE)
        shutil.rmtree(source)
        self.check_worlds("prefix/bin/camber")
        self.env["DISPLAY"] = ":no-such-display"
        self.assertIn("SDL2", self.call("prefix/bin/camber", "play", status=2))

    def test_an_object_is_rebuilt_just_when_its_flags_change(self) -> None:
        def compiles(flags: str) -> bool:
            return "fail.c" in self.call("make", "-C", ROOT, f"BUILD={self.folder}",
                                         f"CFLAGS={flags}", f"{self.folder}/obj/src/base/fail.o")
        self.assertEqual([compiles(flags) for flags in ("-O1", "-O1", "-O1 -DA='\"b\"'", "-O1")],
                         [True, False, True, True])

    def test_make_run_writes_a_picture_where_there_is_no_display(self) -> None:
        (BUILD / "runner.png").unlink(missing_ok=True)
        self.assertIn(str(BUILD / "runner.png"), self.make("run"))
        self.assertTrue((BUILD / "runner.png").is_file())
