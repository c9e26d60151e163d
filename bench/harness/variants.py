#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-3.0-or-later
"""Test the scheduler's cost model: time the works of bench/variants/ with each
strategy forced in turn, and compare the best with the one that it chooses."""

import argparse
import math
import re
import sys
from fnmatch import fnmatch
from pathlib import Path
from statistics import geometric_mean
from typing import Callable

from measure import Driver, Result, check, enter_pack
from works import INT, Array, Work, out

Shape = tuple[int, int]
Count = Callable[[int, int], int]
MARGIN = 1.1
SHORT = 40e-6

# Each kind of work has its shapes, and the elements that its arrays need.
KINDS: dict[str, tuple[list[Shape], Count]] = {
    "line": ([(30_011, 1), (900_001, 1), (20_000_003, 1)], lambda n, m: n * m),
    "records": ([(20_011, 1), (200_003, 1), (2_000_003, 1)],
                lambda n, m: 16 * n),
    "grid": ([(350, 420), (4100, 3900), (700_001, 22), (30, 500_001)],
             lambda n, m: n * m),
    "product": ([(150, 170), (620, 540), (2100, 60), (24, 90_000)],
                lambda n, m: n * max(n, m)),
    "pairs": ([(900, 700), (40_000, 3000), (3_000_000, 20), (50, 900_000)],
              lambda n, m: 2 * (n + m)),
    "box": ([(50, 45), (260, 230), (22, 20_000), (1300, 9)],
            lambda n, m: n * n * m),
    "batch": ([(700, 8), (150_000, 10), (6000, 36)], lambda n, m: n * m * m),
    "triangle": ([(300, 1), (1500, 1), (5000, 1)], lambda n, m: n * n),
}


def read_works(source: Path) -> list[Work]:
    """One for each shape of each function of SOURCE."""
    works = []
    for name, element, kind in re.findall(r"^WORK \((\w+), (\w+), (\w+)\)",
                                          source.read_text(), re.MULTILINE):
        shapes, count = KINDS[kind]
        for shape in shapes:
            size = count(*shape)
            arrays = [out(element[0], size), *[Array(element[0], size)] * 2,
                      Array(INT, size, fill="keys", parameter=shape[0])]
            works.append(Work(name, source.stem, shape, shape, always(arrays)))
    # Neighbours can then share their arrays.
    return sorted(works, key=lambda work: (work.small,
                                           work.arrays(0, 0)[0].type))


def always(arrays: list[Array]) -> Callable[[int, int], list[Array]]:
    return lambda n, m: arrays


def forms_of(work: Work) -> list[str]:
    """The strategies that have a plan for WORK, by the compiler's dumps."""
    return [dump.parent.name
            for dump in sorted(Path("variants").glob(f"*/{work.group}.dump"))
            if any(region.startswith(f"{work.name},")
                   and f"\n{dump.parent.name}:" in region
                   for region in re.split("^# ", dump.read_text(),
                                          flags=re.MULTILINE))]


def time_forms(driver: Driver, work: Work, seconds: float) -> list[Result]:
    """The scheduler's choice, and then each strategy; none if there is no
    choice.  A short time is the best of three, taken in turn."""
    results = [Result(work.name, "small", form)
               for form in ["chosen", *forms_of(work)]]
    if len(results) < 3:
        return []
    driver.use(work.arrays(*work.small))
    for _ in range(3):
        for result in results:
            before = result.seconds
            if before < SHORT:
                driver.run(f"variants/{result.peer}/{work.group}.so", work.name,
                           work.small, seconds, result)
                result.seconds = min(result.seconds, before or math.inf)
    for result in results:
        check(work, result, results[0])
    return results


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--works", default="*", help="a glob of names or files")
    parser.add_argument("--seconds", type=float, default=0.004,
                        help="how long to repeat each")
    arguments = parser.parse_args()
    enter_pack()
    driver, problems = Driver("accplug"), 0
    for source in sorted(Path("variants").glob("*.c")):
        losses: dict[str, list[float]] = {}
        for work in read_works(source):
            results = (time_forms(driver, work, arguments.seconds)
                       if fnmatch(work.name, arguments.works)
                       or work.group == arguments.works else [])
            if not results:
                continue
            loss = results[0].seconds / min(each.seconds for each in results)
            losses.setdefault(work.name, []).append(loss)
            problems += any(each.problem for each in results)
            print(f"{work.name:17}{work.small[0]:9}{work.small[1]:7}{loss:6.2f}",
                  *(f" {each.peer} {each.seconds * 1e6:.1f} {each.problem}"
                    for each in results), flush=True)
        if cases := [loss for each in losses.values() for loss in each]:
            near = [geometric_mean(each) <= MARGIN for each in losses.values()]
            print(f"{source.name}: within 10% of the best in",
                  f"{sum(loss <= MARGIN for loss in cases)} of {len(cases)}",
                  f"cases, and in the mean of its shapes for {sum(near)} of",
                  f"{len(near)} works; mean {geometric_mean(cases):.3f},",
                  f"worst {max(cases):.2f}\n")
    driver.close()
    return bool(problems)


if __name__ == "__main__":
    sys.exit(main())
