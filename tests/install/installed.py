"""What the tests of an installed Camber share. `make test` installs one beside the program."""

import os
import shlex
from pathlib import Path

from cli import CAMBER, CamberTest

PREFIX = Path(os.environ.get("CAMBER_PREFIX", Path(CAMBER).parent / "stage"))
STRICT = "-Wall -Wextra -Wpedantic -Werror"


class InstalledTest(CamberTest):
    """Commands see the installed copy as a user's would, and nothing of the source tree."""

    def setUp(self) -> None:
        super().setUp()
        self.libdir = next(PREFIX.glob("lib*/**/libcamber.so")).parent
        self.env.pop("CAMBER_ASSETS", None)
        for name, folder in (("PATH", PREFIX / "bin"), ("LD_LIBRARY_PATH", self.libdir),
                             ("PKG_CONFIG_PATH", self.libdir / "pkgconfig")):
            self.env[name] = os.pathsep.join(filter(None, [str(folder), self.env.get(name)]))

    def shell(self, command: str, status: int = 0) -> str:
        return self.call("bash", "-euo", "pipefail", "-c", command, status=status)

    def symbols(self, library: str) -> set[str]:
        """Those that the library offers to a program."""
        table = "--dynamic" if library.endswith(".so") else "--extern-only"
        listing = self.shell(f"nm --defined-only {table} {quoted(self.libdir / library)}")
        return {words[2] for words in map(str.split, listing.splitlines()) if len(words) == 3}


def quoted(path: Path) -> str:
    return shlex.quote(str(path))
