"""Make one random region, or a run of neighbouring ones, from a seed.

Whatever is stored is masked to a byte first, so that no sum overflows.  Under
kernels, serial and "loop auto" any body is valid.  Where a loop is declared
independent, each of its iterations writes only its own part of one array.
"""

from typing import Callable

from draft import Dice, Source
from nest_spelling import ARRAYS, INDICES, SCALARS, SCRATCH, C, Case, Fortran
from syntax import Lines

Limits = tuple[str, str, str]
REDUCTIONS = {"+": "+", "*": "*", "max": "max", "min": "min", "and": "&",
              "or": "|", "xor": "^"}


class Nest(Dice):
    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        language = Fortran if seed % 2 else C
        self.case = Case(seed, self.pick(1, 2), self.pick(*language.forms),
                         self.pick(*language.index_types))
        self.spell = language(self.case)
        self.is_fortran = language is Fortran
        self.is_unsigned = self.case.index_type in ("unsigned", "size_t")
        # How often a choice leaves the path that real programs take.
        self.wildness = self.pick(0, 0.05, 0.15, 0.4)
        self.depth = self.case.rank + self.chance(0.3)
        self.operators = {name: self.pick("+", "+", *REDUCTIONS)
                          for name in ("s", "r")}
        self.indices: list[str] = []
        self.target = "a"
        self.owned: list[str] = []  # The indices of the independent loops.
        self.has_temporary = self.is_branching = self.has_walk = False
        self.inductions = 0
        # Neighbours can be fused only if their limits agree.
        self.usual_limits: dict[int, Limits] = {}
        self.agreement = self.pick(0, 0.7, 1)
        self.shift_share = self.pick(0, 0.1, 0.4, 0.4)
        if self.depth == 1:
            self.case.largest_size = 700
        self.case.body = self.region()

    def is_wild(self) -> bool:
        return self.chance(self.wildness)

    def index(self) -> str:
        return self.pick(*self.indices) if self.indices else "k"

    def shifted(self, index: str) -> str:
        shift = self.pick(1, 2) if self.is_unsigned else self.pick(-2, -1, 1, 2)
        return f"{index} {'-' if shift < 0 else '+'} {abs(shift)}"

    def wild_subscript(self) -> str:
        index, call = self.index(), self.spell.call
        if self.chance(0.15):
            self.case.needs_data = True
            return self.spell.element("x", [index])
        choices = [self.shifted(index), index, "k", "1", f"{index} + k",
                   f"2 * {index}", f"{index} / 2", call("mod", index, "3"),
                   call("mod", f"{index} + 1", "n + 1"),
                   call("min", f"{index} + 1", "n"), call("xor", index, "1")]
        if not self.is_unsigned:
            choices += [f"n - {index}", call("max", f"{index} - 1", "0"),
                        f"{index} - {self.index()}"]
        return self.pick(*choices)

    def element(self, array: str) -> str:
        """An element of ARRAY, most often the one that the loops are at."""
        rank = self.case.rank
        subscripts = (self.indices + ["0", "k"])[:rank]
        for place in range(rank):
            if array == self.target and self.owned:
                continue
            if self.is_wild():
                subscripts[place] = self.wild_subscript()
            elif array != self.target and self.chance(self.shift_share):
                subscripts[place] = self.shifted(self.index())
        if rank == 2 and not self.owned and self.case.seed % 7 == 0:
            subscripts.reverse()
        return self.spell.element(array, subscripts)

    def operand(self) -> str:
        if self.has_temporary and self.chance(0.4):
            return "t"
        if not self.owned and self.chance(self.wildness / 5):
            return self.pick(*SCALARS)
        if self.chance(0.2):
            return self.index()
        return self.element(self.pick(*ARRAYS))

    def value(self, *terms: str) -> str:
        operands = [*terms, *(self.operand() for _ in range(self.pick(1, 2)))]
        total = " + ".join(operands) + f" + {self.random.randrange(99)}"
        masked = self.spell.call("and", total, "255")
        return masked if self.is_fortran else "(int) " + masked

    def test(self) -> str:
        index = self.index()
        choices = [f"{self.element(self.pick(*ARRAYS))} > 100", "k > 1",
                   f"{index} > 0", f"{index} != k", f"{index} + 1 < n",
                   f"{index} <= {self.index()}",
                   self.spell.call("mod", index, "2") + " == 0"]
        text = self.pick(*choices)
        if self.chance(0.25):
            text += self.pick(" && ", " || ") + self.pick(*choices)
        return self.spell.test(text)

    def combine(self, target: str, operator: str) -> Lines:
        value = self.value()
        if operator == "+":
            return self.spell.assign(target, f"{target} + {value}")
        if operator == "*":
            sign = f"(1 - {self.spell.call('and', value, '2')})"
            return self.spell.assign(target, f"{target} * {sign}")
        if operator == "max" and self.chance(0.5):
            return self.spell.branch(f"{value} > {target}",
                                     self.spell.assign(target, value), [])
        return self.spell.assign(target, self.spell.call(operator, target, value))

    def store(self) -> Lines:
        wanders = self.is_wild() and not self.owned
        target = self.element(self.pick(*ARRAYS) if wanders else self.target)
        if self.chance(0.7):
            return self.spell.assign(target, self.value())
        return self.combine(target, self.pick("+", "+", "max", "xor"))

    def search(self) -> Lines:
        """The best value and its place."""
        value = self.value()
        found = (self.spell.assign("r", value)
                 + self.spell.assign("t", self.index()))
        test = f"{value} {self.pick('>', '>=', '<', '<=')} r"
        if self.chance(0.3):
            test = f"({self.test()}) && {test}"
        return self.spell.branch(self.spell.test(test), found, [])

    def reduction(self) -> Lines:
        if self.case.seed % 10 in (7, 8) and not self.owned and self.chance(0.6):
            return self.search()
        name = self.pick("s", "r")
        if not self.owned and self.chance(0.25):
            name = self.spell.element("c", [self.wild_subscript(), "k"]
                                      [-self.case.rank:])
            return self.combine(name, "+")
        return self.combine(name, self.operators[name])

    def temporary(self) -> Lines:
        lines = self.spell.assign("t", self.value())
        had_temporary, self.has_temporary = self.has_temporary, True
        lines += self.statement()
        self.has_temporary = had_temporary
        return lines

    def conditional(self) -> Lines:
        return self.spell.branch(self.test(), self.statement(),
                                 self.statement() if self.chance(0.4) else [])

    def scratch(self) -> Lines:
        last = str(self.pick(2, SCRATCH - 1))
        item = self.spell.element("w", ["h"])
        first = "1" if self.is_wild() and not self.owned else "0"
        fill = self.spell.assign(item, self.value("h"))
        use = self.spell.assign(self.element(self.target), self.value(
            self.spell.element("w", [last]), self.spell.element("w", ["0"])))
        return self.spell.loop("h", first, last, "1", fill) + use

    def induction(self) -> Lines:
        """A subscript or a pointer that steps along; any step may be skipped."""
        if self.case.rank != 1 or len(self.indices) != 1:
            return self.store()
        self.case.needs_data |= self.is_branching
        step = self.spell.assign("p", "p + " + self.pick("1", "2", "k"))
        target = self.spell.element(self.target, ["p"])
        if self.may_walk and self.chance(0.5):
            self.has_walk = True
            return self.spell.assign("*q++", self.value())
        return self.spell.assign(target, self.value()) + step

    def jump(self) -> Lines:
        if not self.indices:
            return self.store()
        self.is_branching = True
        word = "break" if self.is_wild() else "continue"
        return self.spell.branch(self.test(), self.spell.jump(word), [])

    def statement(self) -> Lines:
        makers: list[Callable[[], Lines]] = [self.store] * 6 + [
            self.reduction, self.reduction, self.temporary, self.scratch]
        if self.chance(0.18):
            self.is_branching = True
            return self.conditional()
        if not self.owned:
            makers += [self.jump]
            if self.inductions < 2 and self.chance(0.1):
                self.inductions += 1
                return self.induction()
        return self.pick(*makers)()

    def limits(self) -> Limits:
        depth = len(self.indices)
        if depth not in self.usual_limits or not self.chance(self.agreement):
            self.usual_limits[depth] = self.fresh_limits()
        return self.usual_limits[depth]

    def fresh_limits(self) -> Limits:
        size = self.pick("n", "m") if self.is_wild() else "nmk"[len(self.indices)]
        if self.indices and self.chance(0.2):
            outer = self.indices[-1]
            return self.pick(("0", f"{outer} - 1", "1"), ("0", outer, "1"),
                             (f"{outer} + 1", "n - 1", "1"))
        choices = [("0", f"{size} - 1", "1")] * 5 + [
            ("1", size, "1"), ("0", "4", "1"), ("k", size, "2"),
            ("0", f"{size} - 1", "k + 1")]
        if not self.is_unsigned:
            choices += [("1", f"{size} - 2", "1"), (f"{size} - 1", "0", "-1"),
                        (size, "1", "-2")]
        return self.pick(*choices)

    def loop(self, limits: Limits, body: Callable[[], Lines]) -> Lines:
        index = INDICES[len(self.indices)]
        self.indices.append(index)
        lines = body()
        self.indices.pop()
        return self.spell.loop(index, *limits, lines)

    def body(self) -> Lines:
        if len(self.indices) == self.depth:
            return sum((self.statement() for _ in range(self.pick(1, 1, 2, 3))),
                       [])
        before = self.statement() if self.chance(0.2) else []
        inner = self.loop(self.limits(), self.body)
        return before + inner + (self.statement() if self.chance(0.2) else [])

    def array_statement(self) -> Lines:
        """Fortran's array syntax, over sections that may overlap."""
        step = self.pick("", "", ":2")

        def section(array: str) -> str:
            shift = self.pick("", " + 1", " - 1", " + k")
            shift = shift if array != self.target or self.is_wild() else ""
            # For a shift gfortran reverses its loop, and forgets that the
            # other components may alias, so the plain program would be wrong.
            if shift and array == self.target and self.case.form == "member":
                self.case.may_overlap = False
            ranges = [f"1{shift}:{size}{shift}{step}" for size in "nm"]
            return self.spell.element(array, ranges[:self.case.rank])

        target = section(self.target)
        first, second = (section(self.pick(*ARRAYS)) for _ in range(2))
        value = f"iand({first} + {second} + k, 255)"
        self.indices = list(INDICES[:self.case.rank])
        ranges = ", ".join(f"{index} = 1:{size}"
                           for index, size in zip(self.indices, "nm"))
        own = self.spell.element(self.target, self.indices)
        each = (f"forall ({ranges}) {own} = "
                f"iand({self.element(self.pick(*ARRAYS))} + i, 255)")
        self.indices = []
        product = (f"dot_product(iand({first}, 15), iand({second}, 15))"
                   if self.case.rank == 1 else f"sum({value})")
        return [self.pick(
            f"{target} = {value}", f"{target} = {value}", f"{target} = k", each,
            f"where ({first} > 100) {target} = {value}", f"s = {product}",
            f"r = sum({value})", f"s = max(0, maxval({first}))",
            f"r = min(999, minval({first}, {second} > 9))",
            f"t = count({first} > {second})",
            f"if ({self.pick('any', 'all')}({first} > 3)) t = 1")]

    def free_nests(self) -> Lines:
        lines: Lines = []
        for _ in range(self.pick(1, 1, 1, 2, 3)):
            if (self.is_fortran and not self.case.has_tables()
                    and self.chance(0.3)):
                lines += self.array_statement()
            else:
                lines += self.loop(self.limits(), self.body)
            if self.chance(0.15):
                lines += self.statement()
            self.target = self.pick(*ARRAYS)
        if self.chance(0.08) and not self.inductions:
            lines = self.spell.loop("g", "1", "2", "1", lines)
        return lines

    def independent_loops(self, construct: str, queue: str) -> Lines:
        """Loops that the user declares independent, rightly."""
        self.owned = list(INDICES[:self.case.rank])
        if self.case.rank == 2 and self.case.form in ("pointer", "restrict",
                                                      "member"):
            inner = ("0", "m - 1", "1")  # Flattened rows must not run together.
        else:
            inner = self.pick(("0", "m - 1", "1"), ("1", "m", "2"))
        names = {"and": "iand", "or": "ior", "xor": "ieor"}
        clauses = "private(t, w) " + " ".join(
            "reduction({}:{})".format(
                names.get(operator, operator) if self.is_fortran
                else REDUCTIONS[operator], name)
            for name, operator in self.operators.items())
        outer = self.limits()
        if self.case.rank == 1:
            level = self.pick("", "gang vector", "gang", "gang worker vector")
            lines = self.loop(outer, self.body)
        elif self.chance(0.5):
            level = self.pick("collapse(2)", "collapse(2)", "tile(4, 8)")
            lines = self.loop(outer, lambda: self.loop(inner, self.body))
        else:
            level = self.pick("", "gang", "gang worker")
            directive = self.spell.directive(
                f"loop independent {self.pick('', 'vector')} {clauses}")
            lines = self.loop(outer,
                              lambda: directive + self.loop(inner, self.body))
        return self.spell.directive(
            f"{construct} loop independent {level} {clauses} {queue}") + lines

    def free_construct(self, queue: str) -> Lines:
        clauses = "copy(s, r, t, p, w) " + queue
        kind = self.random.random()
        if kind < 0.1:
            lines = self.loop(self.limits(), self.body)
            return self.spell.directive("parallel loop auto " + clauses) + lines
        return self.spell.region(
            "serial " + clauses if kind < 0.14 else "kernels " + queue,
            self.free_nests())

    def region(self) -> Lines:
        case = self.case
        is_independent = self.chance(0.2)
        case.results = ["s", "r"]
        if not is_independent:
            case.may_overlap = case.form in self.spell.aliasing_forms
            case.results += [
                name for name in ("t", "p", self.spell.element("w", ["2"]))
                if self.chance(0.5)]

        count = self.pick(1, 1, 1, 1, 2, 2, 3)
        queue = "async(1)" if self.chance(0.1 * count) else ""
        # Only kernels hands a pointer that it moved back to the host.
        self.may_walk = not self.is_fortran and count == 1 and not queue
        lines: Lines = []
        for _ in range(count):
            if is_independent:
                lines += self.independent_loops(
                    self.pick("parallel", "parallel", "kernels"), queue)
            else:
                lines += self.free_construct(queue)
            self.target = self.pick(*ARRAYS)
            if not queue and self.chance(0.15):
                lines += self.spell.assign(
                    "s", self.spell.call("and", "s + r", "255"))
        if queue:
            # Queued constructs may only share what is on the device already.
            case.needs_data = True
            lines = self.spell.region("data copy(s, r, t, p, w)",
                                      lines + self.spell.directive("wait"))
        if self.has_walk:
            lines = [f"int *q = &{self.spell.element('a', ['0'])};"] + lines
        return lines

    def source(self) -> Source:
        case = self.case
        entry = (f"NEST ({case.seed}, {case.largest_size}, "
                 f"{case.may_overlap:d}, {case.needs_data:d})")
        text = self.spell.procedure()
        return Source(case.seed, self.spell.suffix, entry, self.spell.preamble,
                      whole=text, near=text)

# SPDX-License-Identifier: GPL-3.0-or-later
