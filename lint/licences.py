# SPDX-License-Identifier: GPL-3.0-or-later
"""Check that each source file has the SPDX line of its folder, or add it.

Usage: licences.py [--fix] SOURCE-TREE [FILE...]
"""

import os
import re
import sys
from pathlib import Path
from typing import Iterator

TAG = b"SPDX-License-" b"Identifier:"
GPL = b"GPL-3.0-or-later"

# Code from these ends up in users' programs; see docs/licence.md.
WITH_EXCEPTION = ("common/", "libgomp-ext/", "plugin/ptx/library/")
# Tests and the manual cite these files' lines by number, so the line goes last.
NUMBERED = ("bench/", "examples/", "testsuite/")
# What lint/local.am reads on a file's first line.
MARKS = re.compile(rb"clang-format off|not for clang-tidy")

# Builds, and the files that Autotools generate.
NOT_OURS = re.compile(
    r"\.git|build(-.*)?|autom4te\.cache|configure~?|config\.status|Makefile\.in"
    r"|testsuite/(work|runner-.*)|include|test-pack|precompiled\.h|accplug-config\.h"
    r"|debian/(?!tests/)[^/]*/.*"
)

COMMENTS = {
    b"/* %s */": ".c .h .cc .cu .def .map",
    b"! %s": ".f .F .f90 .F90 .cuf .CUF .inc openacc_lib.h",
    b"# %s": ".ac .am .awk .cmake .exp .mk .pc .py .sed .sh .tab CMakeLists.txt",
    b'.\\" %s': ".1 .7",
}


def comment_for(path: Path) -> bytes | None:
    """How to write a comment in the file; None if it is no source."""
    name = Path(path.name.removesuffix(".in"))
    for key in name.name, name.suffix:
        for comment, keys in COMMENTS.items():
            if key in keys.split():
                return comment
    with path.open("rb") as file:
        return b"# %s" if file.read(2) == b"#!" else None


def files(top: Path) -> Iterator[str]:
    for folder, folders, names in os.walk(top):
        place = Path(folder).relative_to(top)
        folders[:] = [each for each in folders if not NOT_OURS.fullmatch(str(place / each))]
        for name in (str(place / each) for each in names):
            if not NOT_OURS.fullmatch(name) and not (top / name).is_symlink():
                yield name


def with_line(name: str, text: bytes, line: bytes) -> bytes:
    """TEXT with LINE as its only SPDX line.  Its kind of line ending stays."""
    lines = text.splitlines(keepends=True)
    ending = b"\r\n" if lines and lines[0].endswith(b"\r\n") else b"\n"
    old = [index for index, each in enumerate(lines) if TAG in each]
    if old:
        first = lines[old[0]]
        lines[old[0]] = line + first[len(first.rstrip(b"\r\n")) :]
        return b"".join(each for index, each in enumerate(lines) if index not in old[1:])
    if not lines:
        return line + ending
    if name.startswith(NUMBERED) or MARKS.search(lines[0]):
        return text + ending + line + (ending if text.endswith(b"\n") else b"")
    lines.insert(1 if text.startswith(b"#!") else 0, line + ending)
    return b"".join(lines)


def main() -> None:
    fixes = "--fix" in sys.argv
    tree, *names = (each for each in sys.argv[1:] if each != "--fix")
    top = Path(tree)
    problems = []
    for name in names or sorted(files(top)):
        comment = comment_for(top / name)
        if not comment:
            continue
        terms = GPL + (b" WITH GCC-exception-3.1" if name.startswith(WITH_EXCEPTION) else b"")
        text = (top / name).read_bytes()
        wanted = with_line(name, text, comment % (TAG + b" " + terms))
        if wanted != text and fixes:
            (top / name).write_bytes(wanted)
        elif wanted != text:
            problems.append(f"{name}: needs an SPDX line for {terms.decode()}; run make format")
    sys.exit("\n".join(problems) or None)


main()
