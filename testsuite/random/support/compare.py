#!/usr/bin/env python3
"""Compare random programs, or random loop nests, with and without the plugin.

A seed fixes the program, its language and its options.  CC, CXX and FC name the
compilers.  Files go to the current directory.
"""

import argparse
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

from batch import BadProgram, Batch, Tools
from draft import Source
from judge import Tally, judge
from nests import Nest
from programs import Program
from stencils import FIRST_SEED, Stencils

HERE = Path(__file__).resolve().parent
TOP = HERE.parents[2]
# So many seeds in a row have the same options, and so can share their files.
SEEDS_FOR_A_LEVEL = 30
SEEDS_FOR_ALL_LEVELS = 4 * SEEDS_FOR_A_LEVEL
SEEDS_IN_A_BATCH = 480


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--build", type=Path, default=TOP / "build", help="the build tree to test")
    add("--nests", action="store_true", help="make nests, not whole programs")
    add("--first", type=int, default=0, help="the first seed")
    add("--count", type=int, default=SEEDS_FOR_ALL_LEVELS)
    add("--seeds", type=int, nargs="+", help="these seeds, and no others")
    add("--devices", default="sim,multicore,host")
    add("--optimise", help="the level for -O, in place of the seed's")
    add("--disable", help="the plugin's optimisations to turn off, "
        "in place of the seed's")
    add("--without", help="features that no program may have")
    add("--least-share", type=float, default=0,
        help="fail if a smaller share ran in parallel")
    add("--reduce", action="store_true",
        help="cut each faulty program down, and leave it in case-SEED")
    add("--pack", type=Path, help="run nothing, and fill this folder for a "
        "machine with no compiler")
    return parser.parse_args()


class Tester:
    def __init__(self, arguments: argparse.Namespace) -> None:
        self.arguments = arguments
        self.devices: list[str] = arguments.devices.split(",")
        self.build: Path = arguments.build.resolve()
        targets = [device.replace("nvidia", "nvptx") for device in self.devices
                   if device != "host"] or ["multicore"]
        compilers = {suffix: shlex.split(os.environ.get(variable, default))
                     for suffix, variable, default in (
                         ("c", "CC", "gcc"), ("cc", "CXX", "g++"),
                         ("f90", "FC", "gfortran"))}
        self.fortran = shlex.join(compilers["f90"])
        compilers["f90"] += ["-ffree-line-length-none", "-fcray-pointer"]
        self.tools = Tools(compilers, [
            f"-fplugin={self.build}/accplug.so", "-fopenacc", "-fchecking",
            "-fplugin-arg-accplug-target=" + ",".join(targets)],
            self.options)

    def options(self, seed: int) -> tuple[str, ...]:
        level, disable = self.arguments.optimise, self.arguments.disable
        if level is None:
            level = seed // SEEDS_FOR_A_LEVEL % 4
        # Without its thresholds the scheduler uses tiles, rows and fusion on
        # nests as small as these.
        if disable is None:
            disable = "thresholds" * (seed // SEEDS_IN_A_BATCH % 2)
        return f"-O{level}", *["-fplugin-arg-accplug-disable=" + disable] * bool(disable)

    def source(self, seed: int, dropped: frozenset[int] = frozenset()) -> Source:
        if self.arguments.nests:
            return (Nest if seed < FIRST_SEED else Stencils)(seed).source()
        without = frozenset((self.arguments.without or "").split(","))
        return Program(seed, without, dropped).source()

    def test(self, folder: Path, sources: list[Source], tally: Tally) -> None:
        if Batch(folder, self.tools, tally).build(sources):
            for device in self.devices:
                judge(folder, device, tally)

    def pack(self, name: str, sources: list[Source], tally: Tally) -> None:
        if Batch(Path("batch"), self.tools, tally).build(sources):
            folder = self.arguments.pack / name
            folder.mkdir()
            shutil.copy("batch/expected", folder)
            subprocess.run(["strip", "-o", folder / "driver", "batch/driver"],
                           check=True)

    def start_pack(self) -> None:
        pack = self.arguments.pack
        pack.mkdir()
        shutil.copy(HERE / "judge.py", pack / "run")
        subprocess.run([TOP / "testsuite/lib/carry-libraries", pack / "lib",
                        "libstdc++.so.6"], check=True,
                       env={**os.environ, "builddir": str(self.build),
                            "FC": self.fortran})

    def reduce(self, source: Source) -> None:
        """Drop each part that the fault does not need, the outer ones first."""
        folder = Path(f"case-{source.seed}")
        dropped: frozenset[int] = frozenset()
        for part in range(source.parts, 0, -1):
            smaller, tally = self.source(source.seed, dropped | {part}), Tally()
            if smaller.whole != source.whole:
                self.test(folder, [smaller], tally)
                if tally.faults:
                    source, dropped = smaller, dropped | {part}
        tally = Tally()
        self.test(folder, [source], tally)
        print(f"  reduced in {folder}: {tally.faults.get(source.seed, 'no fault alone')}")

    def report(self, source: Source, fault: str) -> None:
        arguments = self.arguments
        command = [os.path.relpath(__file__), "--seeds", str(source.seed),
                   "--build", str(self.build), "--devices", arguments.devices,
                   *["--nests"] * arguments.nests]
        for name in "optimise", "disable", "without":
            if getattr(arguments, name) is not None:
                command.append(f"--{name}={getattr(arguments, name)}")
        print(f"seed {source.seed}: {fault}\n  {source.suffix} "
              f"{' '.join([*self.options(source.seed), *source.features])}\n"
              f"  {shlex.join(command)}", flush=True)
        if arguments.reduce:
            self.reduce(source)

    def run(self) -> bool:
        arguments = self.arguments
        seeds = arguments.seeds or range(arguments.first,
                                         arguments.first + arguments.count)
        tally = Tally(len(seeds))
        if arguments.pack:
            self.start_pack()
        for place in range(0, len(seeds), SEEDS_IN_A_BATCH):
            sources = [self.source(seed)
                       for seed in seeds[place:place + SEEDS_IN_A_BATCH]]
            if arguments.pack:
                self.pack(f"batch-{sources[0].seed}", sources, tally)
            else:
                self.test(Path(f"batch-{sources[0].seed}"), sources, tally)
            for source in sources:
                if source.seed in tally.faults:
                    self.report(source, tally.faults[source.seed])
        devices = [] if arguments.pack else self.devices
        print(tally.summary(devices))
        return not tally.faults and all(
            tally.share(device) >= arguments.least_share
            for device in devices if device != "host")


if __name__ == "__main__":
    try:
        sys.exit(not Tester(parse_arguments()).run())
    except BadProgram as error:
        sys.exit(f"the generator wrote a bad program:\n{error}")

# SPDX-License-Identifier: GPL-3.0-or-later
