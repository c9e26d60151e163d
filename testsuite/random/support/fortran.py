"""The data, aliases and procedures of a random program in Fortran.

Every array starts at 0, as in C.
"""

import re
from dataclasses import replace
from typing import Optional

from draft import Draft, Item, Piece, Procedure, Store, View
from language import Language
from syntax import FortranSyntax, Lines, indent


class Fortran(FortranSyntax, Language):
    integer, double, member = "integer", "real(8)", "%"
    numbers = ("real(8)", "real(8)", "real(4)", "integer", "integer(8)")
    preamble: Lines = []
    index_types = {f"integer({size})": (8 * size, True) for size in (1, 2, 4, 8)}
    placements = ("nested",)
    has_array_syntax = True

    def __init__(self, draft: Draft) -> None:
        # Where each variable that is no target yet was declared.
        self.homes: dict[str, list[Piece]] = {}
        self.pointers: set[str] = set()
        super().__init__(draft)
        self.box = Item(
            self.define_record([f"{self.number.type} :: x",
                                f"{self.number.type}, allocatable :: u(:)"]),
            ("%x", "%u(1)", "%u(2)"), is_indirect=True, is_owner=True)

    def declaration(self, type: str, name: str, extent: int = 0) -> str:
        return f"{type} :: {name}" + (f"(0:{extent - 1})" if extent else "")

    def pointer_declaration(self, view: View, name: str) -> str:
        return f"{view.item.type}, pointer :: {name}" + "(:)" * bool(view.extent)

    def define_record(self, members: Lines) -> str:
        name = self.draft.name("record")
        self.draft.types.append(Piece(
            name, [f"type {name}", *indent(members), "end type"]))
        return f"type({name})"

    def subscript(self, array: str, index: str) -> str:
        return f"{array}({index})"

    def convert(self, type: str, value: str) -> str:
        kind = re.sub(r"\D", "", type) or "4"
        return f"{'real' if 'real' in type else 'int'}({value}, {kind})"

    def select(self, test: str, yes: str, no: str) -> str:
        return f"merge({yes}, {no}, {test})"

    def invoke(self, call: str) -> Lines:
        return ["call " + call]

    def define(self, procedure: Optional[Procedure], name: str,
               declaration: str) -> None:
        pieces = procedure.declarations if procedure else self.draft.globals
        pieces.append(Piece(name, [declaration]))
        if "pointer" not in declaration and "target" not in declaration:
            self.homes[name] = pieces

    def target(self, view: View) -> str:
        """The address of VIEW, whose variable becomes a target if it must."""
        name = re.split(r"\W", view.address)[0]
        if name in self.homes and "%p" not in view.address:
            self.homes.pop(name).append(Piece(name, ["target :: " + name]))
        return view.address

    def index(self, procedure: Procedure, type: str = "") -> str:
        return self.variable(procedure, "i", type or self.integer)

    def named(self, view: View, text: str) -> View:
        return replace(view, text=text, address=text, clause=text,
                       is_variable=(not view.extent and view.item.is_number()
                                    and text.isidentifier()))

    def pointed(self, view: View, text: str) -> View:
        self.pointers.add(text)
        return replace(self.named(view, text), is_packed=False)

    def allocate(self, procedure: Procedure, view: View) -> View:
        name = self.draft.name("heap")
        is_pointer = self.draft.wants("allocated-pointer", 0.4)
        declaration = self.pointer_declaration(view, name)
        self.define(procedure, name, declaration if is_pointer
                    else declaration.replace("pointer", "allocatable"))
        bounds = f"(0:{view.extent - 1})" if view.extent else ""
        procedure.setup.append(Piece(name, [f"allocate({name}{bounds})"]))
        procedure.cleanup.append(Piece(name, [f"deallocate({name})"]))
        return (self.pointed if is_pointer else self.named)(view, name)

    def owner(self) -> Item:
        if self.draft.wants("allocatable-component", 0.5):
            return self.box
        return self.record

    def prepare(self, view: View, index: str) -> Lines:
        if view.item != self.box:
            return []
        # A module's variable has it already from the last trial.
        component = self.element(view, index) + "%u"
        return [f"if (.not. allocated({component})) allocate({component}(2))"]

    def section(self, view: View, start: int, extent: int, step: int = 1) -> View:
        if extent == view.extent:
            return view
        last = start + step * (extent - 1)
        return view.part(view.item,
                         f"{view.text}({start}:{last}{':2' * (step - 1)})", extent,
                         start * view.stride * len(view.item.fields),
                         view.stride * step)

    def thin(self, view: View, start: int) -> View:
        return self.section(view, start, (view.extent - start) // 2, 2)

    def address_of(self, text: str) -> str:
        return text

    def flatten(self, procedure: Procedure, view: View) -> View:
        name, extent = self.draft.name("flat"), view.end() - view.first
        flat = view.part(self.number, f"{name}(1:{extent})", extent, 0)
        self.define(procedure, name, self.pointer_declaration(flat, name))
        procedure.setup.append(Piece(name, [
            f"call c_f_pointer(c_loc({self.target(view)}), {name}, [{extent}])"]))
        return replace(flat, is_packed=False)

    def aim(self, pointer: str, view: View) -> Lines:
        return [f"{pointer}{'(0:)' * bool(view.extent)} => {self.target(view)}"]

    def nullify(self, pointer: str) -> Lines:
        return [f"nullify({pointer})"]

    def associate(self, view: View) -> tuple[View, Lines, Lines]:
        name = self.draft.name("z")
        return (replace(self.named(view, name), is_packed=False),
                [f"associate ({name} => {self.target(view)})"], ["end associate"])

    def scratch(self, procedure: Procedure, extent: int,
                iteration: str) -> tuple[View, Lines]:
        if not self.draft.wants("cray-pointer", 0.3):
            return super().scratch(procedure, extent, iteration)
        type = self.number.type
        pool = self.variable(procedure, "pool", type, extent * self.draft.size)
        name = self.variable(procedure, "w", type, extent)
        procedure.declarations.append(Piece(name, [f"pointer ({name}_at, {name})"]))
        return (View(Store(), self.number, name, extent, name, name + "_at"),
                [f"{name}_at = loc({pool}({extent} * ({iteration})))"])

    def aiming_helper(self, procedure: Procedure,
                      view: View) -> tuple[Procedure, View]:
        """A procedure whose dummy argument is a target for VIEW."""
        helper = self.draft.procedure("aim", procedure)
        helper.parameters, helper.arguments = ["to"], [self.target(view)]
        helper.declarations = [Piece(helper.name, [
            f"{view.item.type}, target :: to{'(0:)' * bool(view.extent)}"])]
        return helper, replace(view, address="to")

    def aim_by_call(self, procedure: Procedure, pointer: str, view: View,
                    is_returned: bool) -> Lines:
        helper, dummy = self.aiming_helper(procedure, view)
        helper.body = self.aim("answer", dummy)
        helper.declarations[0].lines.append(self.pointer_declaration(view, "answer"))
        if is_returned:
            helper.result = view.item.type
            return [f"{pointer} => {self.call_of(helper)}"]
        helper.parameters.append("answer")
        helper.arguments.append(pointer)
        return self.invoke(self.call_of(helper))

    def aim_by_setter(self, procedure: Procedure, holder: str, type: str,
                      path: str, view: View) -> Lines:
        helper, dummy = self.aiming_helper(procedure, view)
        helper.body = self.aim("holder" + path, dummy)
        helper.declarations[0].lines.append(self.declaration(type, "holder"))
        helper.parameters.append("holder")
        helper.arguments.append(holder)
        return self.invoke(self.call_of(helper))

    def same_target(self, left: str, right: str) -> str:
        return f"associated({left}, {right})"

    def pass_integer(self, callee: Procedure, name: str, value: str) -> None:
        way = ("value" if callee.placement == "entry"
               else self.draft.pick("value", "intent(in)"))
        callee.declarations.append(Piece(callee.name, [f"integer, {way} :: {name}"]))
        callee.parameters.append(name)
        callee.arguments.append(value)

    def pass_view(self, callee: Procedure, view: View, is_sole: bool,
                  may_copy: bool) -> View:
        draft, type = self.draft, view.item.type
        name = draft.name("d")
        callee.parameters.append(name)
        callee.arguments.append(view.address if is_sole else self.target(view))
        if view.address in self.pointers and draft.wants("pointer-dummy", 0.4):
            self.define(callee, name, self.pointer_declaration(view, name))
            return self.pointed(view, name)
        shape, attributes = "(0:)", "" if is_sole else ", target"
        is_packed = False
        # gfortran's copies of allocatable components are freed twice.
        may_copy &= view.item != self.box
        if is_sole and view.extent and (view.is_packed or may_copy
                                        and draft.wants("hidden-copy", 0.8)):
            shape, attributes, is_packed = draft.pick(
                (shape, "", False), *[(shape, ", contiguous", True)] * 2,
                (f"(0:{view.extent - 1})", "", True))
        self.define(callee, name,
                    f"{type}{attributes} :: {name}{shape * bool(view.extent)}")
        return replace(self.named(view, name), is_packed=is_packed)

    def give_result(self, function: Procedure, value: str) -> Lines:
        function.declarations.append(Piece(
            function.name, [self.declaration(function.result, "answer")]))
        return self.assign("answer", value)

    def wide_loop(self, type: str, index: str, step: str, first: str, end: str,
                  is_rising: bool, body: Lines) -> Lines:
        last = f"{end} {'-' if is_rising else '+'} 1"
        return self.loop(index, self.convert(type, f"({first}) * {step}"),
                         self.convert(type, f"({last}) * {step}"),
                         step if is_rising else "-" + step, body)

    def literal(self, type: str, value: int) -> str:
        return f"({value}_{self.index_types[type][0] // 8})"

    def definition(self, procedure: Procedure) -> Lines:
        draft = self.draft
        kind = "function" if procedure.result else "subroutine"
        ending = (" result(answer)" if procedure.result
                  else " bind(c)" * (procedure.placement == "entry"))
        is_routine = procedure.is_routine and procedure.placement == "far"
        inner = [line for other in draft.kept_procedures()
                 if other.host is procedure for line in self.definition(other)]
        return [f"{kind} {procedure.name}({', '.join(procedure.parameters)}){ending}",
                *indent(self.directive("routine seq") * is_routine
                        + draft.kept(procedure.declarations + procedure.setup)
                        + procedure.body + draft.kept(procedure.cleanup)),
                *(["contains", *indent(inner)] if inner else []), f"end {kind}"]

    def texts(self) -> tuple[Lines, Lines, Lines]:
        draft = self.draft
        near: Lines = []
        far: Lines = []
        for procedure in draft.kept_procedures():
            if not procedure.host:
                (far if procedure.placement == "far" else near).extend(
                    self.definition(procedure))
        # gfortran mistakes the type of c_loc where it comes by way of a module.
        head = ["use iso_c_binding, only: c_f_pointer, c_loc", "implicit none",
                "private :: c_f_pointer, c_loc"]
        data = [*head, "interface", "  subroutine note(label, value) bind(c)",
                "    integer, value :: label", "    real(8), value :: value",
                "  end subroutine", "end interface",
                *draft.kept(draft.types + draft.globals)]
        if far:
            far = [f"module far{draft.seed}", *data, "contains", *far, "end module"]
            data = [f"use far{draft.seed}", *head]
        near = [f"module near{draft.seed}", *data, "contains", *near, "end module"]
        return far + near, near, far

# SPDX-License-Identifier: GPL-3.0-or-later
