"""The data, aliases and procedures of a random program in C or C++."""

from dataclasses import replace
from typing import Optional

from draft import Piece, Procedure, View, words
from language import Language
from syntax import CSyntax, Lines, indent


class C(Language):
    integer, double, member = "int", "double", "."
    numbers = ("double", "double", "float", "int", "long")
    preamble = ["#include <stdint.h>", "#include <stdlib.h>",
                "#include <string.h>", *CSyntax.macros,
                "#ifdef __cplusplus", 'extern "C"', "#endif",
                "void note (int label, double value);"]
    index_types = {f"{sign}int{bits}_t": (bits, not sign)
                   for sign in ("", "u") for bits in (8, 16, 32, 64)}
    entry_prefix = ""

    def declaration(self, type: str, name: str, extent: int = 0) -> str:
        return f"{type} {name}[{extent}];" if extent else f"{type} {name};"

    def pointer_declaration(self, view: View, name: str) -> str:
        return f"{view.item.type} *{name};"

    def define_record(self, members: Lines) -> str:
        name = self.draft.global_name("record")
        self.draft.types.append(Piece(
            name, [f"typedef struct {name} {{ {' '.join(members)} }} {name};"]))
        return name

    def subscript(self, array: str, index: str) -> str:
        return f"{array}[{index}]"

    def convert(self, type: str, value: str) -> str:
        return f"({type}) ({value})"

    def select(self, test: str, yes: str, no: str) -> str:
        return f"({test} ? {yes} : {no})"

    def invoke(self, call: str) -> Lines:
        return [call + ";"]

    def define(self, procedure: Optional[Procedure], name: str,
               declaration: str) -> None:
        pieces = procedure.declarations if procedure else self.draft.globals
        pieces.append(Piece(name, [declaration]))

    def index(self, procedure: Procedure, type: str = "") -> str:
        return self.draft.name("i")

    def named(self, view: View, text: str) -> View:
        return replace(view, text=text, clause=text,
                       address=text if view.extent else "&" + text,
                       is_variable=not view.extent and view.item.is_number())

    def pointed(self, view: View, text: str) -> View:
        single = f"(*{text})" if text.isidentifier() else text + "[0]"
        return replace(view, text=text if view.extent else single, address=text,
                       clause=f"{text}[0:{view.extent or 1}]", is_variable=False)

    def allocate(self, procedure: Procedure, view: View) -> View:
        name, type = self.draft.name("heap"), view.item.type
        self.define(procedure, name, self.pointer_declaration(view, name))
        procedure.setup.append(Piece(name, self.assign(
            name, f"({type} *) calloc ({view.extent or 1}, sizeof ({type}))")))
        procedure.cleanup.append(Piece(name, [f"free ({name});"]))
        return self.pointed(view, name)

    def section(self, view: View, start: int, extent: int) -> View:
        address = f"({view.address} + {start})" if start else view.address
        return view.part(view.item, address, extent,
                         start * len(view.item.fields))

    def address_of(self, text: str) -> str:
        return "&" + text

    def flatten(self, procedure: Procedure, view: View) -> View:
        return view.part(self.number, f"(({self.number.type} *) {view.address})",
                         view.end() - view.first, 0)

    def aim(self, pointer: str, view: View) -> Lines:
        if self.draft.wants("integer-address", 0.1):
            return self.assign(pointer, f"({view.item.type} *) ((uintptr_t) "
                               f"{view.address} + (n < 0))")
        return self.assign(pointer, view.address)

    def nullify(self, pointer: str) -> Lines:
        return self.assign(pointer, "0")

    def associate(self, view: View) -> tuple[View, Lines, Lines]:
        name = self.draft.name("z")
        return (self.pointed(view, name),
                ["{", f"{view.item.type} *const {name} = {view.address};"], ["}"])

    def aim_by_call(self, procedure: Procedure, pointer: str, view: View,
                    is_returned: bool) -> Lines:
        helper, type = self.draft.procedure("aim", procedure), view.item.type
        if is_returned:
            helper.result = type + " *"
            helper.parameters = [f"{type} *to", "int n"]
            helper.body = ["return n >= 0 ? to : 0;"]
            return self.assign(pointer, f"{helper.name} ({view.address}, n)")
        helper.parameters = [f"{type} **pointer", f"{type} *to"]
        helper.body = ["*pointer = to;"]
        return [f"{helper.name} (&{pointer}, {view.address});"]

    def aim_by_setter(self, procedure: Procedure, holder: str, type: str,
                      path: str, view: View) -> Lines:
        helper = self.draft.procedure("set", procedure)
        helper.parameters = [f"{type} *holder", f"{view.item.type} *to"]
        helper.body = [f"(*holder){path} = to;"]
        return [f"{helper.name} (&{holder}, {view.address});"]

    def same_target(self, left: str, right: str) -> str:
        return f"&{left} == &{right}"

    def copy_record(self, target: str, source: str) -> Lines:
        if self.draft.wants("memcpy", 0.4):
            return [f"memmove (&{target}, &{source}, sizeof {target});"]
        return self.assign(target, source)

    def pass_integer(self, callee: Procedure, name: str, value: str) -> None:
        callee.parameters.append("int " + name)
        callee.arguments.append(value)

    def pass_view(self, callee: Procedure, view: View, is_sole: bool,
                  may_copy: bool) -> View:
        name = self.draft.name("d")
        if self.draft.wants("record-argument", 0.15):
            type = self.define_record([self.pointer_declaration(view, "p")])
            is_pointer = self.draft.chance(0.5) and self.suffix == "c"
            callee.parameters.append(f"{type} {'*' * is_pointer}{name}")
            callee.arguments.append(
                f"{'&' * is_pointer}({type}){{ {view.address} }}")
            return self.pointed(view, name + ("->p" if is_pointer else ".p"))
        is_restrict = is_sole and self.draft.wants("restrict", 0.5)
        callee.parameters.append(
            f"{view.item.type} *{'__restrict ' * is_restrict}{name}")
        callee.arguments.append(view.address)
        return self.pointed(view, name)

    def give_result(self, function: Procedure, value: str) -> Lines:
        return [f"return {value};"]

    def wide_loop(self, type: str, index: str, step: str, first: str, end: str,
                  is_rising: bool, body: Lines) -> Lines:
        test, sign = ("<", "+") if is_rising else (">", "-")
        return self.block(
            f"for ({type} {index} = ({first}) * {step}; {index} {test} "
            f"({type}) (({end}) * {step}); {index} {sign}= {step})", body)

    def literal(self, type: str, value: int) -> str:
        return f"({type}) {value}{'u' * (value >= 2 ** 63)}"

    def heading(self, procedure: Procedure) -> Lines:
        prefix = {"near": "static ", "far": "", "entry": self.entry_prefix,
                  "noinline": "static __attribute__ ((noipa)) "}
        is_routine = procedure.is_routine and procedure.placement == "far"
        return [*self.directive("routine seq") * is_routine,
                f"{prefix[procedure.placement]}{procedure.result or 'void'} "
                f"{procedure.name} ({', '.join(procedure.parameters)})"]

    def statements(self, procedure: Procedure) -> Lines:
        draft = self.draft
        lines = draft.kept(procedure.declarations + procedure.setup)
        for inner in draft.kept_procedures():
            if inner.host is procedure:
                lines += [f"auto {inner.name} = [&] "
                          f"({', '.join(inner.parameters)})", "{",
                          *self.statements(inner), "};"]
        return indent(lines + procedure.body + draft.kept(procedure.cleanup))

    def texts(self) -> tuple[Lines, Lines, Lines]:
        draft = self.draft
        shared = draft.kept(draft.types)
        prototypes: Lines = []
        near: Lines = []
        far: Lines = []
        for procedure in draft.kept_procedures():
            if procedure.host:
                continue
            if procedure.placement == "method":
                near += [f"struct {procedure.name}", "{", *indent([
                    *(parameter + ";" for parameter in procedure.parameters),
                    *draft.kept(procedure.members),
                    f"{procedure.result or 'void'} operator() ()", "{",
                    *self.statements(procedure), "}"]), "};"]
                continue
            heading = self.heading(procedure)
            text = [*heading, "{", *self.statements(procedure), "}"]
            if procedure.placement == "far":
                prototypes += [*heading[:-1], heading[-1] + ";"]
                far += text
            else:
                near += text
        definitions: Lines = []
        far_words = words(far)
        for place, piece in enumerate(draft.globals):
            for line in draft.kept([piece]):
                is_public = piece.name in far_words or place % 2 == 1
                shared += ["extern " + line] * is_public
                definitions.append(line if is_public else "static " + line)
        return (shared + definitions + far + near,
                shared + definitions + prototypes + near, far and shared + far)


class Cxx(C):
    suffix = "cc"
    entry_prefix = 'extern "C" '
    placements = ("nested", "method")

    def texts(self) -> tuple[Lines, Lines, Lines]:
        """These headers cost more than a program, so only their users get them."""
        whole, near, far = (
            [f"#include <{header}>"
             for word, header in (("ref", "functional"), ("vector", "vector"))
             if word in words(text)] + text for text in super().texts())
        return whole, near, far

    def allocate(self, procedure: Procedure, view: View) -> View:
        if not view.extent or not self.draft.wants("vector", 0.6):
            return super().allocate(procedure, view)
        name = self.draft.name("v")
        self.define(procedure, name,
                    f"std::vector<{view.item.type}> {name} ({view.extent});")
        return replace(self.pointed(view, name), address=name + ".data ()")

    def reference(self, view: View, name: str) -> str:
        if view.extent:
            return f"{view.item.type} (&{name})[{view.extent}]"
        return f"{view.item.type} &{name}"

    def referent(self, view: View) -> str:
        if view.extent:
            return f"*({view.item.type} (*)[{view.extent}]) {view.address}"
        return "*" + view.address

    def alias(self, procedure: Procedure, view: View) -> View:
        draft, type = self.draft, view.item.type
        way = draft.choose("pointer", "reference", "std-ref", "capture",
                           "accessor")
        if way == "pointer":
            return super().alias(procedure, view)
        name = draft.name("r")
        view = replace(view, is_global=False, holder="")
        if way == "reference":
            line = f"{self.reference(view, name)} = {self.referent(view)};"
            procedure.setup.append(Piece(name, [line]))
            return self.named(view, name)
        if way == "std-ref":
            line = f"auto {name} = std::ref ({self.referent(view)});"
            text = name + ".get ()"
        elif way == "capture":
            line = (f"auto {name} = [&to = {self.referent(view)}] () -> auto & "
                    "{ return to; };")
            text = name + " ()"
        else:
            accessor = self.define_record([
                f"{type} *p;", f"{type} &operator[] (long at) const "
                "{ return p[at]; }"])
            line = f"{accessor} {name} = {{ {view.address} }};"
            procedure.setup.append(Piece(name, [line]))
            return replace(self.pointed(view, name + ".p"),
                           text=name if view.extent else name + "[0]")
        procedure.setup.append(Piece(name, [line]))
        return replace(self.named(view, text), clause="", is_variable=False)

    def pass_view(self, callee: Procedure, view: View, is_sole: bool,
                  may_copy: bool) -> View:
        if not self.draft.wants("reference-argument", 0.2 if view.extent else 0.8):
            return super().pass_view(callee, view, is_sole, may_copy)
        name = self.draft.name("d")
        callee.parameters.append(self.reference(view, name))
        callee.arguments.append(self.referent(view))
        return self.named(view, name)

# SPDX-License-Identifier: GPL-3.0-or-later
