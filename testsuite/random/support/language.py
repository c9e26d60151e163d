"""What the generator of whole programs asks of a language."""

from abc import ABC, abstractmethod
from dataclasses import replace
from typing import Optional

from draft import Draft, Item, Piece, Procedure, Store, View
from syntax import CSyntax, Lines

FIELDS = ("x", "y", "z")


class Language(CSyntax, ABC):
    integer: str
    double: str
    numbers: tuple[str, ...]
    member: str  # The operator that selects one.
    preamble: Lines
    # For each type of index, its bits and whether it has a sign.
    index_types: dict[str, tuple[int, bool]]
    placements: tuple[str, ...] = ()  # Those of procedures that C lacks.
    has_array_syntax = False

    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.number = Item(draft.pick(*self.numbers))
        self.record = Item(
            self.define_record([self.declaration(self.number.type, name)
                                for name in FIELDS]),
            tuple(self.member + name for name in FIELDS), is_owner=True)

    @abstractmethod
    def declaration(self, type: str, name: str, extent: int = 0) -> str: ...

    @abstractmethod
    def pointer_declaration(self, view: View, name: str) -> str: ...

    @abstractmethod
    def define_record(self, members: Lines) -> str:
        """Define a type, and return its name."""

    @abstractmethod
    def subscript(self, array: str, index: str) -> str: ...

    @abstractmethod
    def convert(self, type: str, value: str) -> str: ...

    @abstractmethod
    def select(self, test: str, yes: str, no: str) -> str: ...

    @abstractmethod
    def invoke(self, call: str) -> Lines: ...

    @abstractmethod
    def define(self, procedure: Optional[Procedure], name: str,
               declaration: str) -> None:
        """Add a variable to PROCEDURE, or a global one."""

    @abstractmethod
    def index(self, procedure: Procedure, type: str = "") -> str:
        """A new variable for a loop to count with."""

    @abstractmethod
    def named(self, view: View, text: str) -> View:
        """VIEW, as the variable or the member TEXT."""

    @abstractmethod
    def pointed(self, view: View, text: str) -> View:
        """VIEW, through the pointer TEXT."""

    @abstractmethod
    def allocate(self, procedure: Procedure, view: View) -> View:
        """Give VIEW memory from the heap."""

    @abstractmethod
    def section(self, view: View, start: int, extent: int) -> View: ...

    def thin(self, view: View, start: int) -> View:
        """Every other item from START on, if the language has such arrays."""
        return self.section(view, start, view.extent - start)

    @abstractmethod
    def address_of(self, text: str) -> str: ...

    @abstractmethod
    def flatten(self, procedure: Procedure, view: View) -> View:
        """The records of VIEW, as an array of numbers."""

    @abstractmethod
    def aim(self, pointer: str, view: View) -> Lines: ...

    @abstractmethod
    def nullify(self, pointer: str) -> Lines: ...

    @abstractmethod
    def aim_by_call(self, procedure: Procedure, pointer: str, view: View,
                    is_returned: bool) -> Lines: ...

    @abstractmethod
    def aim_by_setter(self, procedure: Procedure, holder: str, type: str,
                      path: str, view: View) -> Lines: ...

    @abstractmethod
    def associate(self, view: View) -> tuple[View, Lines, Lines]:
        """A name for VIEW in one block, and the lines that open and close that."""

    @abstractmethod
    def same_target(self, left: str, right: str) -> str: ...

    @abstractmethod
    def pass_integer(self, callee: Procedure, name: str, value: str) -> None: ...

    @abstractmethod
    def pass_view(self, callee: Procedure, view: View, is_sole: bool,
                  may_copy: bool) -> View:
        """IS_SOLE: CALLEE has no other name for the store.  MAY_COPY: the
        compiler may hand it a copy."""

    @abstractmethod
    def give_result(self, function: Procedure, value: str) -> Lines: ...

    @abstractmethod
    def wide_loop(self, type: str, index: str, step: str, first: str, end: str,
                  is_rising: bool, body: Lines) -> Lines:
        """Count from FIRST steps to just short of END steps."""

    @abstractmethod
    def literal(self, type: str, value: int) -> str: ...

    @abstractmethod
    def texts(self) -> tuple[Lines, Lines, Lines]:
        """The program as one file, then its near and its far file."""

    def variable(self, procedure: Optional[Procedure], stem: str, type: str,
                 extent: int = 0) -> str:
        name = (self.draft.name if procedure else self.draft.global_name)(stem)
        self.define(procedure, name, self.declaration(type, name, extent))
        return name

    def element(self, view: View, index: str) -> str:
        return self.subscript(view.text, index) if view.extent else view.text

    def note(self, label: int, value: str) -> Lines:
        """Print VALUE, by way of driver.c."""
        return self.invoke(f"note({label}, {self.convert(self.double, value)})")

    def call_of(self, callee: Procedure) -> str:
        arguments = ", ".join(callee.arguments)
        if callee.placement == "method":
            return f"({callee.name}{{ {arguments} }} ())"
        return f"{callee.name}({arguments})"

    def pointer(self, procedure: Procedure, view: View) -> View:
        """A new pointer variable, for the caller to aim at VIEW."""
        name = self.draft.name("q")
        self.define(procedure, name, self.pointer_declaration(view, name))
        return replace(self.pointed(view, name), is_global=False, holder="")

    def new_store(self, procedure: Procedure, item: Item, extent: int,
                  store: Store) -> View:
        view = View(store, item, "", extent, "")
        if procedure.placement == "method":
            name, store.is_mappable = self.draft.name("m"), False
            procedure.members.append(Piece(
                name, [self.declaration(item.type, name, extent)]))
            return replace(self.named(view, name), is_variable=False)
        place = self.draft.choose("local", "global", "heap")
        if place == "heap":
            return self.allocate(procedure, view)
        name = self.variable(None if place == "global" else procedure,
                             "a" if extent else "s", item.type, extent)
        return replace(self.named(view, name), is_global=place == "global")

    def owner(self) -> Item:
        """A record that holds its numbers in the most roundabout way."""
        return self.record

    def prepare(self, view: View, index: str) -> Lines:
        """What an element needs before its numbers can be set."""
        return []

    def narrow(self, procedure: Procedure, view: View, is_single: bool) -> View:
        """VIEW or a part of it, to be given a name."""
        draft, width = self.draft, len(view.item.fields)
        if view.extent and is_single:
            index = draft.pick(0, 1, 3, 7)
            return self.single(view.part(
                view.item, self.address_of(self.element(view, str(index))), 0,
                index * view.stride * width), self.element(view, str(index)))
        if not view.extent:
            return self.single(view, view.text)
        if (view.item == self.record and view.is_packed
                and draft.wants("flat-pointer", 0.6)):
            return self.flatten(procedure, view)
        spare = view.extent - draft.least_extent
        start = min(spare, draft.pick(0, 0, 1, 2, spare))
        if view.extent - start >= 2 * draft.least_extent and draft.wants("strided", 0.6):
            return self.thin(view, start)
        return self.section(view, start, view.extent - start)

    def single(self, view: View, text: str) -> View:
        if view.item == self.record and self.draft.chance(0.7):
            place = self.draft.pick(0, 1, 2)
            return view.part(self.number,
                             self.address_of(text + view.item.fields[place]),
                             0, place)
        return view

    def holder(self, view: View) -> tuple[str, str]:
        """A record with a pointer that suits VIEW: its type, and the path."""
        members, path = [self.pointer_declaration(view, "p")], self.member + "p"
        for _ in range(self.draft.pick(0, 0, 0, 1, 4)):
            members = [self.declaration(self.define_record(members), "inner")]
            path = self.member + "inner" + path
        return self.define_record([self.declaration(self.integer, "count"),
                                   *members]), path

    def alias(self, procedure: Procedure, view: View) -> View:
        """A pointer to VIEW.  Where it lies and how it is set are independent."""
        draft = self.draft
        scope = None if draft.wants("global-pointer", 0.25) else procedure
        name = pointer = (draft.name if scope else draft.global_name)("p")
        way = draft.choose("assigned", "returned-pointer", "setter")
        lines: Lines = []
        if draft.wants("member-pointer", 0.4):
            type, path = self.holder(view)
            self.define(scope, name, self.declaration(type, name))
            pointer += path
            if way == "setter":
                lines = self.aim_by_setter(procedure, name, type, path, view)
        else:
            self.define(scope, name, self.pointer_declaration(view, name))
        if way == "assigned":
            lines = self.aim(pointer, view)
        procedure.setup.append(Piece(name, lines or self.aim_by_call(
            procedure, pointer, view, way == "returned-pointer")))
        return replace(self.pointed(view, pointer), is_global=not scope,
                       holder=name if pointer != name else "")

    def cells(self, procedure: Procedure, view: View) -> View:
        """An array of records, each of which points to one number of VIEW."""
        index = self.index(procedure)
        target = view.part(view.item, self.address_of(self.element(view, index)),
                           0, 0)
        type, path = self.holder(target)
        name = self.variable(procedure, "cells", type, view.extent)
        procedure.setup.append(Piece(name, self.loop(
            index, "0", f"{view.extent} - 1", "1",
            self.aim(self.subscript(name, index) + path, target))))
        item = Item(type, (self.pointed(target, path).text,), is_indirect=True)
        return replace(self.named(replace(view, item=item), name),
                       is_global=False, holder=name)

    def copy_record(self, target: str, source: str) -> Lines:
        return self.assign(target, source)

    def accumulate(self, target: str, operator: str, value: str) -> Lines:
        if operator in "+-*":
            return self.assign(target, f"{target} {operator} {value}")
        if self.draft.chance(0.4):
            test = f"{value} {'>' if operator == 'max' else '<'} {target}"
            return self.branch(test, self.assign(target, value), [])
        return self.assign(target, self.call(operator, target, value))

    def scratch(self, procedure: Procedure, extent: int,
                iteration: str) -> tuple[View, Lines]:
        """An array for one iteration, and the lines that get it ready there."""
        view = View(Store(), self.number, "", extent, "")
        if self.draft.wants("heap-scratch", 0.5):
            return self.allocate(procedure, view), []
        return self.named(view, self.variable(procedure, "w", view.item.type,
                                              extent)), []

# SPDX-License-Identifier: GPL-3.0-or-later
