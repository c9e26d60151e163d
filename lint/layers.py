# SPDX-License-Identifier: GPL-3.0-or-later
"""Hold each folder's includes and symbols to the table in layers.txt.

Usage: layers.py SOURCE-TREE BUILD-TREE
"""

import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Iterator

TOPS = ("common", "driver", "plugin", "libgomp-ext")
OPEN_TO_ALL = {"common", "libgomp-ext/include"}


@dataclass
class Layer:
    is_c: bool
    uses: set[str]


def read_table(path: Path) -> dict[str, Layer]:
    layers: dict[str, Layer] = {}
    for line in path.read_text().splitlines():
        if not line or line.startswith("#"):
            continue
        folder, language, *names = line.split()
        top = folder.split("/")[0]
        uses = {name if name in layers else f"{top}/{name}" for name in names}
        if not uses <= layers.keys():
            sys.exit(f"{path}: {folder} uses a folder that is not listed before it")
        layers[folder] = Layer(language == "C", uses | OPEN_TO_ALL | {folder})
    return layers


class Tree:
    def __init__(self, source: Path, build: Path) -> None:
        self.source = source
        self.build = build
        self.layers = read_table(source / "lint/layers.txt")
        self.files = sorted(
            path.relative_to(source)
            for top in TOPS
            for path in (source / top).rglob("*")
            if path.suffix in (".c", ".cc", ".h", ".def")
        )

    def folder_of(self, file: Path) -> str:
        for parent in file.parents:
            if str(parent) in self.layers:
                return str(parent)
        sys.exit(f"{file}: lies in no folder of lint/layers.txt")

    def may_use(self, user: Path, used: Path) -> bool:
        return self.folder_of(used) in self.layers[self.folder_of(user)].uses

    def language_faults(self) -> Iterator[str]:
        for file in self.files:
            if file.suffix == ".cc" and self.layers[self.folder_of(file)].is_c:
                yield f"{file}: is C++, in a folder of C"

    def include_faults(self) -> Iterator[str]:
        known = set(self.files)
        for file in self.files:
            text = (self.source / file).read_text()
            for name in re.findall(r'^#include "(.*)"', text, re.MULTILINE):
                for header in known & {Path(name), *(Path(top, name) for top in TOPS)}:
                    if not self.may_use(file, header):
                        yield f"{file}: includes {header}"

    def symbols(self, file: Path, prefix: str) -> Iterator[tuple[str, str]]:
        """The kind and name of each global symbol in the object of FILE."""
        if file.suffix not in (".c", ".cc"):
            return
        for built in (self.build / file.parent).glob(f"{prefix}{file.stem}.o"):
            listing = subprocess.check_output(["nm", "-gC", built], text=True)
            yield from re.findall(r"^.{16} (.) (.*)$", listing, re.MULTILINE)

    def symbol_faults(self, prefix: str) -> Iterator[str]:
        """Those of the library whose objects' names start with PREFIX."""
        homes: dict[str, Path] = {}
        needs: list[tuple[Path, str]] = []
        for file in self.files:
            for kind, name in self.symbols(file, prefix):
                if kind == "U":
                    needs.append((file, name))
                elif kind in "BDRT":
                    homes[name] = file
        if not homes:
            yield f"{self.build}: has no objects; run make first"
        for file, name in needs:
            if name in homes and not self.may_use(file, homes[name]):
                yield f"{file}: uses {name}, of {homes[name]}"


def main() -> None:
    tree = Tree(Path(sys.argv[1]), Path(sys.argv[2]))
    faults = [
        *tree.language_faults(),
        *tree.include_faults(),
        *tree.symbol_faults(""),
        *tree.symbol_faults("*so_1-"),
    ]
    if faults:
        sys.exit("\n".join([*faults, "lint/layers.txt does not allow these"]))


if __name__ == "__main__":
    main()
