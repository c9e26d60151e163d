"""Build many random cases into one program, with and without the plugin."""

import re
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Callable

from draft import Source
from judge import Tally, by_seed
from syntax import Lines

DRIVER = Path(__file__).resolve().with_name("driver.c")
SECONDS_TO_COMPILE = 1800


class BadProgram(Exception):
    """A fault of the generator, or of GCC without the plugin."""


@dataclass
class Tools:
    compilers: dict[str, list[str]]  # By the ending of a file's name.
    plugin: list[str]
    options: Callable[[int], tuple[str, ...]]  # By the seed.


class Batch:
    def __init__(self, folder: Path, tools: Tools, tally: Tally) -> None:
        self.folder, self.tools, self.tally = folder, tools, tally
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)

    def run(self, command: list[str]) -> subprocess.CompletedProcess[str]:
        return subprocess.run(command, cwd=self.folder, capture_output=True,
                              text=True, errors="replace", check=False,
                              timeout=SECONDS_TO_COMPILE)

    def compile(self, stem: str, model: Source, lines: Lines,
                options: list[str]) -> str:
        """Make STEM.o from LINES, in the language of MODEL; return any errors."""
        name = f"{stem}.{model.suffix}"
        (self.folder / name).write_text("\n".join(model.preamble + lines) + "\n")
        result = self.run([*self.tools.compilers[model.suffix], *options, "-w",
                           "-c", name])
        return result.stderr or "no message" if result.returncode else ""

    def link(self, name: str, sources: list[Source], objects: list[str],
             options: list[str]) -> str:
        (self.folder / "cases.def").write_text(
            "".join(source.entry + "\n" for source in sources))
        compilers = self.tools.compilers
        self.run([*compilers["c"], *options, "-O1", "-I.", "-c",
                  str(DRIVER)]).check_returncode()
        result = self.run([*compilers["f90"], *options, "driver.o", *objects,
                           "-lstdc++", "-o", name])
        return result.stderr if result.returncode else ""

    def offload(self, sources: list[Source]) -> tuple[list[Source], list[str]]:
        """Those of SOURCES that compile with the plugin, and their objects.
        All have one language and the same options."""
        if not sources:
            return [], []
        first = sources[0]
        options = self.tools.plugin + list(self.tools.options(first.seed))
        objects = []
        for part in "far", "near":
            texts: list[Lines] = [getattr(source, part) for source in sources]
            if not any(texts):
                continue
            stem = f"{part}{first.seed}"
            errors = self.compile(stem, first, sum(texts, []), options)
            if errors:
                return self.offload_others(sources, texts, errors)
            objects.append(stem + ".o")
        return sources, objects

    def offload_others(self, sources: list[Source], texts: list[Lines],
                       errors: str) -> tuple[list[Source], list[str]]:
        """Find which of SOURCES is to blame for ERRORS, and go on without it."""
        if len(sources) == 1:
            lines = [line for line in errors.splitlines()
                     if re.search("error|sorry|during", line, re.IGNORECASE)]
            self.tally.faults[sources[0].seed] = " ".join(lines[:2]) or errors
            return [], []
        # An error's line says where to split; with none, halve.
        groups = [sources[:len(sources) // 2], sources[len(sources) // 2:]]
        if place := re.search(r"^\w+\.\w+:(\d+):\d+:", errors, re.MULTILINE):
            line = int(place[1]) - len(sources[0].preamble)
            for source, text in zip(sources, texts):
                if 0 < line <= len(text):
                    groups = [[source], [other for other in sources
                                         if other is not source]]
                line -= len(text)
        results = [self.offload(group) for group in groups]
        sound = results[0][0] + results[1][0]
        if len(sound) == len(sources):
            self.tally.faults[sources[0].seed] = (
                f"compiles alone, but not with {len(sources) - 1} more: {errors}")
        return sound, results[0][1] + results[1][1]

    def expect(self, sources: list[Source]) -> None:
        """Write what SOURCES print without the plugin."""
        objects = []
        for suffix in dict.fromkeys(source.suffix for source in sources):
            group = [source for source in sources if source.suffix == suffix]
            lines = [line for source in group for line in source.whole]
            if errors := self.compile("plain-" + suffix, group[0], lines, ["-O0"]):
                raise BadProgram(errors)
            objects.append(f"plain-{suffix}.o")
        if errors := self.link("plain", sources, objects, []):
            raise BadProgram(errors)
        result = self.run(["./plain"])
        if result.returncode:
            raise BadProgram(f"seed {list(by_seed(result.stdout))[-1]} fails "
                             f"without the plugin: {result.stderr}")
        (self.folder / "expected").write_text(result.stdout)

    def build(self, sources: list[Source]) -> bool:
        """Make "driver" and "expected"; return whether any case is left to run."""
        groups: dict[object, list[Source]] = {}
        for source in sources:
            key = source.suffix, self.tools.options(source.seed)
            groups.setdefault(key, []).append(source)
        results = [self.offload(group) for group in groups.values()]
        sound = [source for result in results for source in result[0]]
        objects = [name for result in results for name in result[1]]
        if sound and (errors := self.link("driver", sound, objects,
                                          self.tools.plugin)):
            # The names of a case's procedures end in its seed.
            named = {int(seed) for seed in re.findall(r"\d+", errors)}
            blamed = [source for source in sound if source.seed in named] or sound
            for source in blamed:
                self.tally.faults[source.seed] = "does not link: " + errors[:300]
            return self.build([source for source in sound if source not in blamed])
        if sound:
            self.expect(sound)
        for module in self.folder.glob("*.mod"):
            module.unlink()
        return bool(sound)

# SPDX-License-Identifier: GPL-3.0-or-later
