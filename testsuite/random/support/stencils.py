"""Make random stencils from a seed: chains of nests that hand an array on, time
loops in which two take turns, and sweeps in place.

Each nest walks its arrays in step with its loops, which is what fusion by
recomputation, temporal blocking and wavefronts need.
"""

from nest_spelling import ARRAYS, INDICES
from nests import Limits, Nest
from syntax import Lines

FIRST_SEED = 2_000_000
LOCAL = "u"
# The local array's first subscript, and its extent for each rank.
LOWEST = -4
LOCAL_EXTENT = {1: 720, 2: 48}


class Stencils(Nest):
    def region(self) -> Lines:
        case = self.case
        case.results = ["s"]
        case.largest_size = 700 if case.rank == 1 else 36
        case.index_type = self.spell.index_type = (
            case.index_type if self.is_wild() and not self.is_unsigned
            else self.spell.index_types[0])
        if case.form == "table":
            case.form = "pointer"
        self.is_asserted = self.chance(0.5)
        case.may_overlap = (case.form in self.spell.aliasing_forms
                            and not self.is_asserted)
        self.indices = list(INDICES[:case.rank])
        self.reach = self.pick(1, 1, 2)
        self.is_reversed = self.chance(0.1)
        return self.pick(self.chain, self.chain, self.time_loop, self.sweep)()

    def at(self, array: str, shifts: list[int]) -> str:
        if array == LOCAL and not self.is_fortran:
            shifts = [shift - LOWEST for shift in shifts]
        subscripts = [f"{index} + ({shift})"
                      for index, shift in zip(self.indices, shifts)]
        if array == LOCAL and not self.is_fortran:
            return array + "".join(f"[{item}]" for item in subscripts)
        return self.spell.element(array, subscripts)

    def near(self, array: str) -> str:
        return self.at(array, [self.random.randint(-self.reach, self.reach)
                               * self.chance(0.7) for _ in self.indices])

    def own(self, array: str) -> str:
        return self.at(array, [0] * self.case.rank)

    def mixed(self, terms: list[str]) -> str:
        weighted = (f"{self.pick(1, 3, 5)} * {term}" for term in terms)
        return self.spell.call("and", " + ".join(weighted), "255")

    def update(self, target: str, terms: list[str]) -> Lines:
        """Store to TARGET's own element: always, on both branches, or on one."""
        def store() -> Lines:
            return self.spell.assign(self.own(target), self.mixed(terms))

        if self.chance(0.75):
            return store()
        return self.spell.branch(f"{self.pick(*terms)} > 90", store(),
                                 store() if self.chance(0.7) else [])

    def bounds(self, margin: int, size: str) -> Limits:
        first, last = (margin + self.is_wild() * self.pick(-1, 1)
                       for _ in range(2))
        ends = str(first), f"{size} - ({last + 1})"
        return (ends[1], ends[0], "-1") if self.is_reversed else (*ends, "1")

    def nest(self, margin: int, body: Lines) -> Lines:
        for index, size in reversed(list(zip(self.indices, "nm"))):
            body = self.spell.loop(index, *self.bounds(margin, size), body)
        return body

    def construct(self, loops: Lines, clauses: str = "") -> Lines:
        if not self.is_asserted:
            return self.spell.region("kernels", loops)
        return self.spell.directive(
            f"parallel loop collapse({self.case.rank}) {clauses}") + loops

    def with_local(self, lines: Lines) -> Lines:
        """Give LINES the local array, which they may leave to the device."""
        rank, extent = self.case.rank, LOCAL_EXTENT[self.case.rank]
        clause = self.pick("", "copyin", "copy")
        if clause:
            lines = self.spell.region(f"data {clause}({LOCAL})", lines)
        if clause != "copyin" and self.chance(0.3):
            last = f"{LOCAL}({', '.join('3' * rank)})"
            lines += self.spell.assign(
                "s", last if self.is_fortran else LOCAL + "[7]" * rank)
        if not self.is_fortran:
            return [f"int {LOCAL}{f'[{extent}]' * rank} = {{ 0 }};", *lines]
        shape = ", ".join([f"{LOWEST}:{LOWEST + extent - 1}"] * rank)
        return ["block", f"integer :: {LOCAL}({shape})", f"{LOCAL} = 0",
                *lines, "end block"]

    def chain(self) -> Lines:
        order = ["a", *self.random.sample(["b", "c", LOCAL], self.pick(2, 3))]
        order += [self.pick(*ARRAYS, LOCAL)] * self.chance(0.25)
        shrink = self.pick(0, self.reach, self.reach)
        is_one_construct = not self.is_asserted and self.chance(0.6)
        lines: Lines = []
        for place in range(1, len(order)):
            source, target = order[place - 1:place + 1]
            terms = [self.near(source) if source != target else self.own(source)
                     for _ in range(self.pick(1, 2, 3))]
            terms += [self.own(self.pick(*order))] * self.chance(0.3)
            terms += [self.index()] * self.chance(0.3)
            body, clauses = self.update(target, terms), ""
            if self.chance(0.3 if place + 1 == len(order) else 0.05):
                body += self.spell.assign("s", f"s + {self.own(target)}")
                clauses = "reduction(+:s)"
            loops = self.nest(self.reach + shrink * (place - 1), body)
            if is_one_construct and self.chance(0.15):
                loops = self.spell.branch(f"k > {self.pick(1, 2)}", loops, [])
            lines += loops if is_one_construct else self.construct(loops, clauses)
        repeats = self.chance(0.3)
        if repeats and is_one_construct and self.chance(0.5):
            lines, repeats = self.spell.loop("g", "1", "k", "1", lines), False
        if is_one_construct:
            lines = self.construct(lines)
        if repeats:
            lines = self.spell.loop("g", "1", "k", "1", lines)
        return self.with_local(lines)

    def time_loop(self) -> Lines:
        lines: Lines = []
        for source, target in ("a", "b"), ("b", "a"):
            terms = [self.near(source) for _ in range(self.pick(1, 2, 3))]
            terms += [self.own(self.pick(*ARRAYS))] * self.chance(0.2)
            terms += ["g"] * self.chance(0.1)
            lines += self.construct(
                self.nest(self.reach, self.update(target, terms)))
        if self.chance(0.3):
            self.indices = ["3"] * self.case.rank
            look = self.spell.assign("s", f"s + {self.own(self.pick(*'ab'))}")
            lines += self.spell.branch(f"g > {self.pick(2, 5)}",
                                       self.spell.region("kernels", look), [])
        return self.spell.loop("g", "1", f"k + {self.pick(2, 6)}", "1", lines)

    def sweep(self) -> Lines:
        body: Lines = []
        written = self.pick("a", "ab")
        for target in written:
            terms = [self.near(self.pick(*written))
                     for _ in range(self.pick(2, 3, 4))]
            body += self.update(target, terms + [self.near("c")])
        return self.spell.region("kernels", self.nest(self.reach, body))

# SPDX-License-Identifier: GPL-3.0-or-later
