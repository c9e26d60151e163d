"""Print a C program of random sums of products: FIRST_SEED COUNT LARGEST_SIZE.

These are the nests that rows, tiles, stages, triangles and caches are for.  The
program compares each with the same nest in order.
"""

import random
import sys


class Contraction:
    def __init__(self, seed: int, largest: int) -> None:
        self.seed = seed
        self.random = random.Random(seed)
        self.outer = self.pick("i", "ij", "ij", "ij", "hij")
        self.type = self.pick("double", "double", "float", "long", "int")
        self.sizes = {index: self.random.randint(1, largest) for index in "ijk"}
        self.sizes["h"] = self.random.randint(1, 9)
        self.is_triangle = len(self.outer) == 2 and self.chance(0.5)
        if self.is_triangle:
            self.sizes["j"] = self.sizes["i"]

    def pick(self, *items: str) -> str:
        return self.random.choice(items)

    def chance(self, share: float) -> bool:
        return self.random.random() < share

    def element(self, array: str, indices: str) -> str:
        """INDICES in a random order, of which the batch stays first."""
        order = sorted(indices, key=lambda index: (index != "h",
                                                   self.random.random()))
        offset = "0"
        for index in order:
            offset = f"({offset}) * n{index} + {index}"
        return f"{array}[{offset}]"

    def operand(self, array: str, own: str) -> str:
        indices = "".join(
            index for index in self.outer
            if self.chance(0.5 if index == "h" else 0.85 if index == own else 0))
        element = self.element(array, indices + "k")
        return self.pick(element, element, element, f"(2 * {element} - 1)",
                         f"table[(int) {element}]")

    def loop(self, index: str) -> str:
        first, end = "0", "n" + index
        if index == "j" and self.is_triangle:
            first, end = self.pick("i nj", "i+1 nj", "0 i", "0 i+1",
                                   "0 nj-i").split()
        elif index == "k" and self.chance(0.3):
            first, end = self.pick("1 nk", "0 nk-i%3", "0 nk/2").split()
        return f"for (int {index} = {first}; {index} < {end}; {index}++)"

    def body(self) -> list[str]:
        term = (f"{self.pick('+', '+', '-')}= {self.operand('a', 'i')} "
                f"{self.pick('*', '*', '*', '+')} "
                f"{self.operand(self.pick('a', 'b'), 'j')};")
        target = self.element("c", self.outer)
        cache = (["#pragma acc cache(table[0:7], b[0:nk])"]
                 if self.chance(0.4) else [])
        loops = [self.loop(index) for index in self.outer]
        if self.chance(0.35):
            sums = self.loop("k")
            first = self.outer.index("i") + 1 if "%" in sums else 0
            loops.insert(self.random.randint(first, len(loops)), sums)
            return [*loops, "{", *cache, f"{target} {term}", "}"]
        kind = self.pick("plain", "plain", "plain", "history", "second")
        inner = {
            "plain": [self.loop("k"), "sum " + term],
            "history": [f"{self.type} past[nk + 1];", "past[0] = 0;",
                        "for (int k = 0; k < nk; k++)",
                        "{ past[k + 1] = past[k]; past[k + 1] " + term + " }",
                        "for (int k = nk; k >= 0; k -= 2)",
                        "sum += (int) past[k] % 5;"],
            "second": [self.loop("k"), "sum " + term, self.loop("k"),
                       self.element("d", self.outer + "k") + " += sum + k;"
                       if len(self.outer) == 1 else "sum += k;"]}[kind]
        return [*loops, "{", *cache, f"{self.type} sum = i;", *inner,
                f"{target} {self.pick('=', '+=')} sum;", "}"]

    def function(self) -> list[str]:
        pointer = f"{self.type} *{self.pick('restrict', 'restrict', '')} "
        return [f"__attribute__ ((noipa)) static void nest{self.seed} (int nh, "
                "int ni, int nj, int nk, "
                + ", ".join(pointer + name for name in "cabd") + ")", "{",
                self.type + " table[7] = { 3, 1, 4, 1, 5, 0, 2 };",
                "#pragma acc kernels copyin(table) if (offload) "
                + self.pick("", "", "", "vector_length(32)"),
                *self.body(), "}"]

    def check(self) -> str:
        count = self.sizes["h"] * max(self.sizes.values()) ** 2
        sizes = ", ".join(str(self.sizes[index]) for index in "hijk")
        return (f"CHECK ({self.type}, {count}, "
                f"nest{self.seed} ({sizes}, A, B, C, D));")


def main() -> None:
    first, count, largest = map(int, sys.argv[1:])
    nests = [Contraction(seed, largest) for seed in range(first, first + count)]
    print('#include "support/check.h"')
    for nest in nests:
        print(*nest.function(), sep="\n")
    print("int main (void) {", *(nest.check() for nest in nests), "}", sep="\n")


main()

# SPDX-License-Identifier: GPL-3.0-or-later
