#!/usr/bin/env python3
"""Run batches of random cases, and compare what they print with what they should.

A batch is a folder with the program "driver" and the file "expected".  In a pack
this file is "run", and judges the batches beside it: run [DEVICE...]
"""

import os
import re
import subprocess
import sys
from dataclasses import dataclass, field
from itertools import zip_longest
from pathlib import Path

LAUNCH = re.compile(r"accplug: launch .*device=(\w+).* grid=(\S+) block=(\S+)")


@dataclass
class Tally:
    count: int = 0
    faults: dict[int, str] = field(default_factory=dict)
    # For each device, the seeds whose first trial launched several threads there.
    parallel: dict[str, set[int]] = field(default_factory=dict)

    def share(self, device: str) -> float:
        return len(self.parallel.get(device, ())) / self.count

    def summary(self, devices: list[str]) -> str:
        return "\n".join([f"{self.count} cases, {len(self.faults)} with a fault", *(
            f"{device}: {self.share(device):.1%} ran in parallel"
            for device in devices if device != "host")])


def by_seed(output: str) -> dict[int, list[str]]:
    cases: dict[int, list[str]] = {}
    lines: list[str] = []
    for line in output.splitlines():
        if line.startswith("trial "):
            lines = cases.setdefault(int(line.split()[1]), [])
        lines.append(line)
    return cases


def difference(expected: list[str], lines: list[str]) -> str:
    """The first, in words."""
    trial = ""
    found = (line for line in lines if line.startswith(("trial ", "note ")))
    for wanted, actual in zip_longest(expected, found, fillvalue="nothing"):
        if wanted.startswith("trial "):
            trial = " ".join(wanted.split()[3:])
        if wanted != actual:
            for place, (right, wrong) in enumerate(
                    zip_longest(wanted.split(), actual.split())):
                if right != wrong:
                    return (f"value {place - 2} of {wanted.split(':')[0]} is "
                            f"{wrong}, not {right} ({trial})")
    return ""


def judge(batch: Path, device: str, tally: Tally) -> None:
    """Run BATCH, going on after any case that ends it."""
    expected = by_seed((batch / "expected").read_text())
    seeds = list(expected)
    environment = {**os.environ, "ACC_DEVICE_TYPE": device, "ACCPLUG_NOTIFY": "1"}
    place = 0
    while place < len(seeds):
        result = subprocess.run(
            [batch.resolve() / "driver", str(place)], env=environment, text=True,
            errors="replace", stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
            check=False)
        cases = by_seed(result.stdout) or {seeds[place]: result.stdout.splitlines()}
        place += len(cases)
        for seed, lines in cases.items():
            fault = difference(expected[seed], lines)
            if result.returncode and seed == seeds[place - 1]:
                words = [line.strip() for line in lines
                         if not line.startswith("note ") and " device=" not in line]
                start = max((at for at, line in enumerate(words)
                             if line.startswith("trial ")), default=0)
                fault = f"status {result.returncode}: {' '.join(words[start:][:4])}"
            if fault:
                tally.faults.setdefault(seed, f"{device}: {fault}")
            for line in lines[1:]:
                if line.startswith("trial "):
                    break
                launch = LAUNCH.match(line)
                if (launch and launch[1] == device
                        and {launch[2], launch[3]} != {"1x1x1"}):
                    tally.parallel.setdefault(device, set()).add(seed)


def main() -> int:
    pack = Path(__file__).resolve().parent
    devices = sys.argv[1:] or ["nvidia"]
    os.environ["LD_LIBRARY_PATH"] = os.pathsep.join(
        filter(None, [str(pack / "lib"), os.environ.get("LD_LIBRARY_PATH")]))
    tally = Tally()
    for batch in sorted(pack.glob("batch-*")):
        tally.count += len(by_seed((batch / "expected").read_text()))
        for device in devices:
            judge(batch, device, tally)
    for seed, fault in sorted(tally.faults.items()):
        print(f"seed {seed}: {fault}")
    print(tally.summary(devices))
    return 1 if tally.faults or not all(map(tally.share, devices)) else 0


if __name__ == "__main__":
    sys.exit(main())

# SPDX-License-Identifier: GPL-3.0-or-later
