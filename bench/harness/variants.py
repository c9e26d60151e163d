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
# Each pass has a round for the times below each of these, in seconds.
LIMITS = (0.01, 40e-6, 40e-6)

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


def time_forms(driver: Driver, work: Work, results: list[Result],
               seconds: float) -> None:
    """Time each of RESULTS again, and keep its best."""
    driver.use(work.arrays(*work.small))
    for limit in LIMITS:
        for result in results:
            before = result.seconds
            if before < limit:
                driver.run(f"variants/{result.peer}/{work.group}.so", work.name,
                           work.small, seconds, result)
                result.seconds = min(result.seconds, before or math.inf)
                check(work, result, results[0])


def print_losses(group: str, cases: list[tuple[Work, list[Result]]]) -> None:
    losses: dict[str, list[float]] = {}
    for work, results in sorted(cases, key=lambda case: case[0].name):
        loss = results[0].seconds / min(each.seconds for each in results)
        losses.setdefault(work.name, []).append(loss)
        print(f"{work.name:18}{work.small[0]:9}{work.small[1]:7}{loss:6.2f}",
              *(f" {each.peer} {each.seconds * 1e6:.1f} {each.problem}"
                for each in results))
    each_work = losses.values()
    every = [loss for each in each_work for loss in each]
    print(f"{group}: the choice over the best is",
          f"{geometric_mean(every):.3f} in the mean, and at most {max(every):.2f}")
    for what, values in (
            ("cases", every),
            ("works, in the mean", [geometric_mean(each) for each in each_work]),
            ("works, at every shape", [max(each) for each in each_work])):
        print(f"  within 10% for {sum(loss <= MARGIN for loss in values)} of",
              f"{len(values)} {what}")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--works", default="*",
                        help="a glob of names, or a file's stem")
    parser.add_argument("--seconds", type=float, default=0.004,
                        help="how long to repeat each")
    parser.add_argument("--passes", type=int, default=2,
                        help="kernels are still being compiled in the first")
    arguments = parser.parse_args()
    enter_pack()
    driver, has_problems = Driver("accplug"), False
    for source in sorted(Path("variants").glob("*.c")):
        # A work with one plan has no choice.
        cases = [(work, [Result(work.name, "small", form)
                         for form in ["chosen", *forms]])
                 for work in read_works(source)
                 if len(forms := forms_of(work)) > 1
                 and (fnmatch(work.name, arguments.works)
                      or work.group == arguments.works)]
        for work, results in cases * arguments.passes:
            time_forms(driver, work, results, arguments.seconds)
            has_problems |= any(each.problem for each in results)
        if cases:
            print_losses(source.stem, cases)
    driver.close()
    return has_problems


if __name__ == "__main__":
    sys.exit(main())
