# SPDX-License-Identifier: GPL-3.0-or-later
"""Run clang-tidy on the plugin's C++ files, many at a time.

Usage: tidy-groups.py SOURCE-TREE COMMAND...    "{}" in COMMAND stands for a file.

GCC's headers take most of clang-tidy's time, and files that it reads as one pay for
them once.  A group that does not pass is halved, so every message comes from a file
that was read alone.  Names that clash cost only time.
"""

import os
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

LARGEST_GROUP = 24

# In GNU style a definition's name is on a line that starts in the first column.
DEFINITION = re.compile(
    r"^(?:(?:struct|class|enum|union|using|#define) (\w+)"
    r"|(\w+) \("
    r"|(?:static|const|typedef) [^=;(\n]*?(\w+)(?:\[.*\])?(?: =|;|,|$))",
    re.MULTILINE,
)
CONSTANT = re.compile(r"\b([A-Z][A-Z_0-9]+) =|^  ([A-Z][A-Z_0-9]+),?(?: +/\*.*)?$", re.MULTILINE)
NO_NAMES = {"", "void", "bool", "int", "unsigned", "tree", "char", "string", "num", "size_t"}


@dataclass
class Group:
    reads_c_family: bool
    files: list[Path] = field(default_factory=list)
    names: set[str] = field(default_factory=set)


def defined_names(text: str) -> set[str]:
    found = DEFINITION.findall(text) + CONSTANT.findall(text)
    return {name for names in found for name in names} - NO_NAMES


def grouped(files: list[Path]) -> list[list[Path]]:
    groups: list[Group] = []
    for file in files:
        names = defined_names(file.read_text())
        # These include GCC's headers in another order.
        reads_c_family = file.match("front/c-*")
        for group in groups:
            if (
                group.reads_c_family == reads_c_family
                and len(group.files) < LARGEST_GROUP
                and group.names.isdisjoint(names)
            ):
                break
        else:
            groups.append(group := Group(reads_c_family))
        group.files.append(file)
        group.names |= names
    return [group.files for group in groups]


def passes(files: list[Path]) -> bool:
    with tempfile.NamedTemporaryFile("w", suffix=".cc") as joined:
        joined.writelines(f'#include "{file}" // NOLINT\n' for file in files)
        joined.flush()
        is_alone = len(files) == 1
        source = str(files[0]) if is_alone else joined.name
        command = [source if word == "{}" else word for word in sys.argv[2:]]
        if subprocess.run(command, capture_output=not is_alone).returncode == 0:
            return True
    middle = len(files) // 2
    return not is_alone and all([passes(files[:middle]), passes(files[middle:])])


def main() -> None:
    files = sorted(Path(sys.argv[1]).resolve().glob("plugin/**/*.cc"))
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        sys.exit(not all(list(pool.map(passes, grouped(files)))))


main()
