"""How C and Fortran spell statements, for both generators."""

Lines = list[str]


def indent(lines: Lines) -> Lines:
    return ["  " + line for line in lines]


class CSyntax:
    suffix = "c"
    index_type = "int"
    operators = {"and": "&", "or": "|", "xor": "^", "mod": "%"}
    macros = ["#define MIN(x, y) ((x) < (y) ? (x) : (y))",
              "#define MAX(x, y) ((x) > (y) ? (x) : (y))"]

    def call(self, name: str, left: str, right: str) -> str:
        if name in self.operators:
            return f"(({left}) {self.operators[name]} ({right}))"
        return f"{name.upper()} ({left}, {right})"

    def test(self, text: str) -> str:
        return text

    def assign(self, target: str, value: str) -> Lines:
        return [f"{target} = {value};"]

    def jump(self, word: str) -> Lines:
        return [word + ";"]

    def block(self, head: str, body: Lines) -> Lines:
        return [head + " {", *indent(body), "}"]

    def loop(self, index: str, first: str, last: str, step: str,
             body: Lines) -> Lines:
        if step.startswith("-"):
            test = f"{index} >= {last}"
        elif last.endswith(" - 1"):
            test = f"{index} < {last[:-4]}"
        else:
            test = f"{index} <= {last}"
        return self.block(f"for ({self.index_type} {index} = {first}; "
                          f"{test}; {index} += {step})", body)

    def branch(self, test: str, yes: Lines, no: Lines) -> Lines:
        lines = self.block(f"if ({test})", yes)
        return lines + self.block("else", no) if no else lines

    def directive(self, text: str) -> Lines:
        return ["#pragma acc " + text]

    def region(self, text: str, body: Lines) -> Lines:
        return [*self.directive(text), "{", *indent(body), "}"]


class FortranSyntax(CSyntax):
    suffix = "f90"
    operators = {"and": "iand", "or": "ior", "xor": "ieor"}
    macros = []

    def call(self, name: str, left: str, right: str) -> str:
        return f"{self.operators.get(name, name)}({left}, {right})"

    def test(self, text: str) -> str:
        return (text.replace("&&", ".and.").replace("||", ".or.")
                .replace("!=", "/="))

    def assign(self, target: str, value: str) -> Lines:
        return [f"{target} = {value}"]

    def jump(self, word: str) -> Lines:
        return ["exit" if word == "break" else "cycle"]

    def loop(self, index: str, first: str, last: str, step: str,
             body: Lines) -> Lines:
        return [f"do {index} = {first}, {last}, {step}", *indent(body),
                "end do"]

    def branch(self, test: str, yes: Lines, no: Lines) -> Lines:
        otherwise = ["else", *indent(no)] if no else []
        return [f"if ({test}) then", *indent(yes), *otherwise, "end if"]

    def directive(self, text: str) -> Lines:
        return ["!$acc " + text]

    def region(self, text: str, body: Lines) -> Lines:
        return [*self.directive(text), *indent(body),
                *self.directive("end " + text.split()[0])]

# SPDX-License-Identifier: GPL-3.0-or-later
