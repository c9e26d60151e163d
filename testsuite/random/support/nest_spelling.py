"""How C and Fortran declare and subscript the arrays of a random nest."""

from dataclasses import dataclass, field

from syntax import CSyntax, FortranSyntax, Lines, indent

ARRAYS = ("a", "b", "c")
SCALARS = ("s", "r", "t", "p")
INDICES = ("i", "j", "l", "h", "g")
# Subscripts stay inside these; driver.c lays out its pool to match.
ROW = 128
LOWER = {1: -2000, 2: -48}
EXTENT = {1: 8000, 2: ROW}
SCRATCH = 8


@dataclass
class Case:
    """One procedure with one region, and what its caller must respect."""

    seed: int
    rank: int
    form: str  # How the arrays are declared.
    index_type: str
    results: list[str] = field(default_factory=list)
    body: Lines = field(default_factory=list)
    largest_size: int = 36
    may_overlap: bool = False
    needs_data: bool = False  # No compiler could bound what it touches.

    def has_tables(self) -> bool:
        """Whether each row is reached through a pointer of its own."""
        return self.form == "table" and self.rank == 2


class C(CSyntax):
    forms: tuple[str, ...] = ("pointer", "pointer", "restrict", "rows", "vla", "member", "table")
    aliasing_forms: tuple[str, ...] = ("pointer", "rows", "vla", "member", "table")
    index_types: tuple[str, ...] = ("int",) * 6 + ("long", "short", "unsigned", "size_t")
    preamble = ["#include <stddef.h>", *CSyntax.macros,
                "struct arrays { int *a, *b, *c; };"]

    def __init__(self, case: Case) -> None:
        self.case = case
        self.index_type = case.index_type

    def element(self, array: str, subscripts: list[str]) -> str:
        if array in ARRAYS and self.case.form == "member":
            array = "v->" + array
        if len(subscripts) == 2 and self.case.form not in ("rows", "vla",
                                                           "table"):
            row = ("m", "(m + 2)", "ld")[self.case.seed // 2 % 3]
            return f"{array}[({subscripts[0]}) * {row} + {subscripts[1]}]"
        return array + "".join(f"[{item}]" for item in subscripts)

    def procedure(self) -> Lines:
        case = self.case
        pattern = {"restrict": "int *restrict {}"}.get(case.form, "int *{}")
        if case.rank == 2 and case.form in ("rows", "vla"):
            pattern = "int (*{})[%s]" % (ROW if case.form == "rows" else "ld")
        if case.has_tables():
            pattern = "int **{}"
        parameters = ", ".join(pattern.format(name) for name in ARRAYS)
        arguments = ", ".join(f"(void *) (pool + at[{place}])"
                              for place in range(len(ARRAYS)))
        tables = []
        if case.has_tables():
            tables = [f"  int *rows[3][{ROW}];",
                      f"  for (int i = 0; i < 3 * {ROW}; i++)",
                      f"    rows[i % 3][i / 3] = pool + at[i % 3]"
                      f" + (i / 3 + {LOWER[2]}) * {ROW};"]
            arguments = ", ".join(f"rows[{place}] + {-LOWER[2]}"
                                  for place in range(len(ARRAYS)))
        if case.form == "member":
            parameters = "const struct arrays *v"
            arguments = f"&(struct arrays){{ {arguments} }}"
        name = f"nest{case.seed}"
        results = [f"out[{place}] = {result};"
                   for place, result in enumerate(case.results)]
        return [
            "static void __attribute__ ((noipa))",
            f"{name}_nest (int n, int m, int k, int ld, {parameters},",
            "  const int *x, int *out)", "{",
            f"  int s = 3, r = 5, t = 7, p = 1, w[{SCRATCH}] = {{ 0 }};",
            *indent(case.body + results), "}",
            f"void {name} (int *pool, int *at, int *size, int *x, int *out)",
            "{", *tables,
            f"  {name}_nest (size[0], size[1], size[2], {ROW}, {arguments},",
            "    x, out);", "}"]


class Fortran(FortranSyntax, C):
    forms = ("explicit", "explicit", "shape", "section", "pointer", "member",
             "table")
    aliasing_forms = ("pointer", "member", "table")
    index_types = ("integer",)
    preamble = []

    def element(self, array: str, subscripts: list[str]) -> str:
        if array in ARRAYS and self.case.form == "member":
            array = "v%" + array
        if array in ARRAYS and self.case.has_tables():
            return f"{array}({subscripts[0]})%row({subscripts[1]})"
        return f"{array}({', '.join(reversed(subscripts))})"

    def declarations(self) -> tuple[str, str]:
        """The arrays as dummies: their names, and their declaration."""
        case = self.case
        lower = LOWER[case.rank]
        if case.form == "member":
            return "v", "type(arrays) :: v"
        if case.has_tables():
            return "a, b, c", f"type(line), dimension({lower}:) :: a, b, c"
        bound = {"pointer": ":", "table": ":",
                 "shape": f"{lower}:", "section": f"{lower}:",
                 "explicit": f"{lower}:ld + ({lower - 1})"}[case.form]
        kind = "integer, pointer" if bound == ":" else "integer"
        return "a, b, c", (f"{kind}, dimension({', '.join([bound] * case.rank)})"
                           " :: a, b, c")

    def procedure(self) -> Lines:
        case = self.case
        lower, extent = LOWER[case.rank], EXTENT[case.rank]
        upper = lower + extent - 1
        bounds = ", ".join([f"{lower}:{upper}"] * case.rank)
        corner = lower * (1 if case.rank == 1 else ROW + 1)
        section = ""
        if case.form == "section":
            section = (f"({upper}:{lower}:-2)" if case.rank == 1
                       else f"(:, {upper}:{lower}:-1)")
        dummies, declaration = self.declarations()
        actuals = ("v" if case.form == "member" else
                   ", ".join(f"v%{name}{section}" for name in ARRAYS))
        tables = []
        if case.has_tables():
            actuals = "rows(:, 0), rows(:, 1), rows(:, 2)"
            tables = [f"  do i = {lower}, {upper}", *(
                f"    rows(i, {place})%row({lower}:) => v%{array}(:, i)"
                for place, array in enumerate(ARRAYS)), "  end do"]
        name = f"nest{case.seed}"
        results = [f"out({place}) = {result}"
                   for place, result in enumerate(case.results)]
        return [
            f"module {name}_module", "implicit none", "type arrays",
            f"  integer, pointer, dimension({', '.join(':' * case.rank)})"
            " :: a, b, c", "end type",
            "type line", "  integer, pointer :: row(:)", "end type", "contains",
            f"subroutine nest(n, m, k, ld, {dummies}, x, out)",
            "  integer :: n, m, k, ld, x(0:999), out(0:15)",
            f"  integer :: s, r, t, p, w(0:{SCRATCH - 1}), {', '.join(INDICES)}",
            "  " + declaration, "  s = 3; r = 5; t = 7; p = 1; w = 0",
            *indent(case.body + results), "end subroutine",
            f"subroutine {name}(pool, at, sizes, x, out) bind(c)",
            "  integer, target :: pool(0:*)",
            "  integer :: at(0:2), sizes(3), x(*), out(*), i",
            "  type(arrays) :: v", f"  type(line) :: rows({lower}:{lower + ROW - 1}, 0:2)",
            *(f"  v%{array}({bounds}) => pool(at({place}) + ({corner}):"
              f"at({place}) + {corner + extent ** case.rank})"
              for place, array in enumerate(ARRAYS)),
            *tables,
            f"  call nest(sizes(1), sizes(2), sizes(3), {extent}, {actuals},"
            " x, out)", "end subroutine", "end module"]

# SPDX-License-Identifier: GPL-3.0-or-later
