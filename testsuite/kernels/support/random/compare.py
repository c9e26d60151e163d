#!/usr/bin/env python3
"""Compare random loop nests under the plugin with the plain program.

Even seeds give C and odd ones Fortran.  CC, FC, ACC (the plugin's options) and
DEVICES come from the environment.  Files go to the current directory, so
"compare.py --first SEED --count 1" leaves one nest there to study.
"""

import argparse
import os
import re
import shlex
import subprocess
import sys
from dataclasses import dataclass, field
from pathlib import Path

from nests import Nest
from spelling import C, Fortran

DRIVER = Path(__file__).resolve().with_name("driver.c")
NESTS_IN_A_FILE = 100
SECONDS_TO_RUN = 120
LAUNCH = re.compile(r"accplug: launch .* grid=(\S+) block=(\S+)")


@dataclass
class Tally:
    faults: dict[int, str] = field(default_factory=dict)
    # For each device, the seeds whose usual call launched several threads.
    parallel: dict[str, set[int]] = field(default_factory=dict)

    def blame(self, seed: int, fault: str) -> None:
        if seed not in self.faults:
            self.faults[seed] = fault
            print(f"seed {seed}: {fault}", flush=True)


def words(variable: str) -> list[str]:
    return shlex.split(os.environ[variable])


def compile_nests(nests: list[Nest], prefix: str, options: list[str]) -> str:
    """Compile NESTS, all in one language; return the errors, if any."""
    spell = nests[0].spell
    source = Path(f"{prefix}-{spell.suffix}.{spell.suffix}")
    lines = spell.preamble()
    for nest in nests:
        lines += nest.spell.procedure(prefix)
    source.write_text("\n".join(lines) + "\n")
    compiler = (words("FC") + ["-ffree-line-length-none"]
                if nests[0].is_fortran else words("CC"))
    result = subprocess.run([*compiler, *options, "-w", "-c", str(source)],
                            capture_output=True, text=True, check=False)
    for module in Path().glob(prefix + "*_module.mod"):
        module.unlink()
    return result.stderr or "no message" if result.returncode else ""


def compile_sound_nests(nests: list[Nest], options: list[str],
                        tally: Tally) -> list[Nest]:
    """Compile for the devices, leaving out the nests that do not compile."""
    errors = compile_nests(nests, "offloaded", options)
    if not errors:
        return nests
    if len(nests) == 1:
        lines = [line for line in errors.splitlines()
                 if re.search("error|sorry|during", line, re.IGNORECASE)]
        tally.blame(nests[0].case.seed, " ".join(lines[:2]) or errors)
        return []
    half = len(nests) // 2
    sound = (compile_sound_nests(nests[:half], options, tally)
             + compile_sound_nests(nests[half:], options, tally))
    if sound and compile_nests(sound, "offloaded", options):
        sys.exit("nests that compile alone fail together:\n" + errors)
    return sound


def run(seeds: list[int], device: str, tally: Tally) -> None:
    """Run the driver, going on after any nest that ends it."""
    environment = {**os.environ, "ACC_DEVICE_TYPE": device,
                   "ACCPLUG_NOTIFY": "1"}
    place = 0
    while place < len(seeds):
        result = subprocess.run(
            ["timeout", str(SECONDS_TO_RUN), "./driver", str(place)],
            env=environment, capture_output=True, text=True, check=False)
        seed, trial = seeds[place], 0
        lines = result.stderr.splitlines()
        for line in lines:
            launch = LAUNCH.match(line)
            if line.startswith("trial "):
                seed, trial = map(int, line.split()[1:])
            elif line.startswith("wrong: "):
                tally.blame(seed, f"{device}: {line}")
            elif launch and trial == 0 and set(launch.groups()) != {"1x1x1"}:
                tally.parallel.setdefault(device, set()).add(seed)
        if result.returncode == 0:
            return
        tally.blame(seed, f"{device}: status {result.returncode}: "
                    + " ".join(lines[-2:]))
        place = seeds.index(seed) + 1


def compare(seeds: range, options: list[str], tally: Tally) -> None:
    nests: list[Nest] = []
    objects: list[str] = []
    for language in C, Fortran:
        group = [Nest(seed) for seed in seeds
                 if seed % 2 == (language is Fortran)]
        group = group and compile_sound_nests(group, options, tally)
        if not group:
            continue
        errors = compile_nests(group, "plain", ["-O0"])
        if errors:
            sys.exit("the generator wrote a bad program:\n" + errors)
        nests += group
        objects += [f"{prefix}-{language.suffix}.o"
                    for prefix in ("plain", "offloaded")]
    if not nests:
        return

    Path("nests.def").write_text("".join(
        f"NEST ({case.seed}, {case.largest_size}, {case.may_overlap:d}, "
        f"{case.needs_data:d})\n" for case in (nest.case for nest in nests)))
    subprocess.run([*words("CC"), *options, "-I.", "-c", str(DRIVER)], check=True)
    subprocess.run([*words("FC"), *options, "driver.o", *objects, "-o", "driver"],
                   check=True)
    for device in words("DEVICES"):
        run([nest.case.seed for nest in nests], device, tally)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--optimise", default="2", help="the level for -O")
    parser.add_argument("--disable", default="",
                        help="the plugin's optimisations to turn off")
    parser.add_argument("--least-share", type=float, default=0,
                        help="fail if a smaller share ran in parallel")
    arguments = parser.parse_args()

    tally = Tally()
    seeds = range(arguments.first, arguments.first + arguments.count)
    options = [*words("ACC"), "-O" + arguments.optimise]
    if arguments.disable:
        options.append("-fplugin-arg-accplug-disable=" + arguments.disable)
    for place in range(0, len(seeds), 2 * NESTS_IN_A_FILE):
        compare(seeds[place:place + 2 * NESTS_IN_A_FILE], options, tally)

    print(f"{len(seeds)} nests, {len(tally.faults)} with a fault")
    shares = [len(tally.parallel.get(device, ())) / len(seeds)
              for device in words("DEVICES")]
    for device, share in zip(words("DEVICES"), shares):
        print(f"{device}: {share:.1%} ran in parallel")
    return 1 if tally.faults or min(shares) < arguments.least_share else 0


if __name__ == "__main__":
    sys.exit(main())
