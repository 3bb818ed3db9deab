"""Runs the commands that the manual shows (see docs/contributing.md), and follows its links."""

import re
import sys
from pathlib import Path

from cli import ROOT, pixels
from installed import PREFIX, InstalledTest, quoted

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
FILE_NAME = re.compile(r"(?:#|/\*) ([\w/-]+\.\w+)(?: \*/)?\n")
HAS_TARGETS = """\
for word; do
    case $word in -* | *=*) continue ;; esac
    grep -q "^$word:" Makefile tools/make/*.mk || { echo "no target $word"; exit 2; }
done"""


class ManualTest(InstalledTest):
    def stand_in(self, name: str, command: str) -> None:
        self.write(f"bin/{name}", f"#!/bin/sh\n{command}\n").chmod(0o755)

    def setUp(self) -> None:
        super().setUp()
        brief = Path(__file__).resolve().with_name("brief_camber.py")
        words = map(quoted, (Path(sys.executable), brief, PREFIX / "bin/camber"))
        self.stand_in("camber", f'exec {" ".join(words)} "$@"')
        # `make test` must not start itself, so of a make command only the targets are checked.
        self.stand_in("make", f"cd {quoted(ROOT)}\n{HAS_TARGETS}")
        self.stand_in("sudo", '[ "$1" = make ] && "$@"')
        self.env["PATH"] = f"{self.folder / 'bin'}:{self.env['PATH']}"
        self.env["HOME"] = str(self.folder)

    def follow(self, page: Path) -> int:
        """Returns how many blocks of commands the page has."""
        blocks = BLOCK.findall(page.read_text("utf-8"))
        for language, text in blocks:
            if language == "sh":
                self.shell(text.replace("build/camber", "camber"))
            elif name := FILE_NAME.match(text):
                self.write(name[1], text)
        return sum(language == "sh" for language, _ in blocks)

    def test_the_commands_work(self) -> None:
        top, count = self.folder, 0
        for page in PAGES:
            with self.subTest(page.name):
                self.folder = top / page.stem
                self.folder.mkdir()
                count += self.follow(page)
        self.assertGreater(count, 0)

    def test_the_first_c_block_of_the_readme_is_a_whole_program(self) -> None:
        blocks = BLOCK.findall(PAGES[0].read_text("utf-8"))
        self.write("first.c", next(text for language, text in blocks if language == "c"))
        self.shell("cc -Wall -Werror first.c $(pkg-config --cflags --libs camber) && ./a.out")
        [picture] = self.folder.glob("*.png")
        self.assertGreater(len(set(pixels(picture))), 2, "the picture is blank")

    def test_links_lead_to_files(self) -> None:
        broken = [f"{page.name}: {link}" for page in PAGES
                  for link in re.findall(r"\]\(([^)#:]+)[)#]", page.read_text("utf-8"))
                  if not (page.parent / link).exists()]
        self.assertFalse(broken, "these lead nowhere")
