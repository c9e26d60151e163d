"""A random program while it is being written: its data, names and procedures.

A store is a piece of memory, and a view is one name for a part of it.  The
generator knows which views share a store, and so what is valid; the compiler
has to find that out.
"""

import random
import re
from dataclasses import dataclass, field, replace
from typing import Optional, TypeVar

from syntax import Lines

Choice = TypeVar("Choice")


@dataclass
class Source:
    """What a generator makes.  Many of them can share a file."""

    seed: int
    suffix: str
    entry: str  # Its line in the table of driver.c.
    preamble: Lines
    whole: Lines  # As one file.
    near: Lines  # As two files, of which the far one is compiled first.
    far: Lines = field(default_factory=list)
    features: list[str] = field(default_factory=list)
    parts: int = 0  # How many parts may be dropped from it.


class Dice:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)

    def pick(self, *items: Choice) -> Choice:
        return self.random.choice(items)

    def chance(self, share: float) -> bool:
        return self.random.random() < share


@dataclass(frozen=True)
class Item:
    """The type of an element, and the paths from it to its numbers."""

    type: str
    fields: tuple[str, ...] = ("",)
    is_indirect: bool = False  # A path may go through a pointer.
    is_owner: bool = False  # Assigning it copies all its numbers.

    def is_number(self) -> bool:
        return self.fields == ("",)


@dataclass(eq=False)
class Store:
    holds_subscripts: bool = False
    is_mappable: bool = True  # False for a part of what a construct maps whole.


@dataclass(frozen=True)
class View:
    store: Store
    item: Item
    text: str  # The item, or the array of them.
    extent: int  # 0 if it is not an array.
    address: str  # What a pointer or a dummy argument is given.
    clause: str = ""  # How a data clause names all of it, if one can.
    first: int = 0  # The first of the store's numbers that it reaches.
    stride: int = 1  # In items.
    holder: str = ""  # The variable that holds the pointers which lead to it.
    is_global: bool = False
    is_variable: bool = False  # A scalar, which may be firstprivate.
    is_packed: bool = True  # The compiler knows that it has no gaps.

    def end(self) -> int:
        """One past the last of the store's numbers that it reaches."""
        items = max(self.extent - 1, 0) * self.stride + 1
        return self.first + items * len(self.item.fields)

    def can_map(self) -> bool:
        return (bool(self.clause) and self.stride == 1 and self.store.is_mappable
                and not self.item.is_indirect)

    def covers(self, views: list["View"]) -> bool:
        """Whether mapping it makes present all that VIEWS reach of its store."""
        return self.can_map() and all(
            self.first <= other.first and other.end() <= self.end()
            for other in views if other.store is self.store)

    def part(self, item: Item, address: str, extent: int, skipped: int,
             stride: int = 1) -> "View":
        """A part with no name yet, which starts SKIPPED numbers on."""
        return replace(self, item=item, text="", address=address, clause="",
                       extent=extent, first=self.first + skipped, stride=stride,
                       is_packed=self.is_packed and stride == 1)


@dataclass
class Piece:
    """Lines that are left out unless the program mentions NAME."""

    name: str
    lines: Lines


@dataclass(eq=False)
class Procedure:
    name: str
    placement: str  # entry, near, noinline, far, nested or method.
    is_routine: bool = False
    host: Optional["Procedure"] = None  # The one that a nested one stands in.
    result: str = ""  # Its type, if it is a function.
    parameters: Lines = field(default_factory=list)
    arguments: Lines = field(default_factory=list)  # Those of its one call.
    members: list[Piece] = field(default_factory=list)  # Of a method's class.
    declarations: list[Piece] = field(default_factory=list)
    setup: list[Piece] = field(default_factory=list)
    body: Lines = field(default_factory=list)
    cleanup: list[Piece] = field(default_factory=list)


def words(lines: Lines) -> set[str]:
    return set(re.findall(r"\w+", "\n".join(lines)))


class Draft(Dice):
    def __init__(self, seed: int, without: frozenset[str],
                 dropped: frozenset[int]) -> None:
        super().__init__(seed)
        self.seed, self.without, self.dropped = seed, without, dropped
        # The largest n.  Only the last makes arrays that the transfer cache takes.
        self.size = self.pick(12, 40, 40, 100, 300, 1100)
        self.least_extent = self.size + 2
        self.features: set[str] = set()
        self.names = self.parts = 0
        self.types: list[Piece] = []
        self.globals: list[Piece] = []
        self.procedures: list[Procedure] = []  # Callers before their callees.
        self.live: set[str] = set()

    def weight(self, feature: str) -> int:
        """Each program does without some features and favours others, so that
        rare ones meet more often than by chance."""
        if feature in self.without:
            return 0
        return random.Random(f"{self.seed} {feature}").choice((0, 0, 1, 1, 1, 4))

    def wants(self, feature: str, share: float) -> bool:
        if self.chance(min(share * self.weight(feature), 0.9)):
            self.features.add(feature)
            return True
        return False

    def choose(self, usual: str, *features: str) -> str:
        choice, = self.random.choices([usual, *features],
                                      [1, *map(self.weight, features)])
        if choice != usual:
            self.features.add(choice)
        return choice

    def name(self, stem: str) -> str:
        self.names += 1
        return f"{stem}{self.names}"

    def global_name(self, stem: str) -> str:
        return f"{self.name(stem)}_{self.seed}"

    def optional(self, lines: Lines) -> Lines:
        """LINES, without which the program is valid too."""
        self.parts += 1
        return [] if self.parts in self.dropped else lines

    def procedure(self, stem: str, caller: Procedure, *more_placements: str,
                  is_routine: bool = False) -> Procedure:
        placement = self.choose("near", "noinline", "far", *more_placements)
        procedure = Procedure(self.global_name(stem), placement, is_routine)
        if placement == "nested" and not caller.host:
            procedure.host = caller
        elif (caller.host or caller).placement == "far":
            procedure.placement = "far"
        elif placement == "nested":
            procedure.placement = "near"
        self.procedures.append(procedure)
        return procedure

    def find_live_names(self) -> None:
        pieces = self.types + self.globals
        for procedure in self.procedures:
            pieces += [Piece(procedure.name, [procedure.result,
                                              *procedure.parameters,
                                              *procedure.body]),
                       *procedure.members, *procedure.declarations,
                       *procedure.setup, *procedure.cleanup]
        self.live = {self.procedures[0].name}
        while reached := [piece for piece in pieces if piece.name in self.live]:
            pieces = [piece for piece in pieces if piece.name not in self.live]
            self.live |= words([line for piece in reached for line in piece.lines])

    def kept(self, pieces: list[Piece]) -> Lines:
        return [line for piece in pieces if piece.name in self.live
                for line in piece.lines]

    def kept_procedures(self) -> list[Procedure]:
        """Callees before their callers."""
        return [procedure for procedure in reversed(self.procedures)
                if procedure.name in self.live]

# SPDX-License-Identifier: GPL-3.0-or-later
