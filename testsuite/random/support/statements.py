"""Random statements and loops, for a compute construct or for the host.

Whatever is stored or added is masked first, so every value is a small whole
number, and no order of adding rounds.  In a loop that is declared independent,
an iteration writes only its own element of each store.
"""

from collections import Counter
from dataclasses import dataclass, field, replace
from typing import Callable, Iterable

from draft import Piece, Procedure, Store, View
from language import Language
from syntax import Lines

MASK = "63"


def clause(name: str, items: Iterable[str]) -> str:
    text = ", ".join(dict.fromkeys(items))
    return f" {name}({text})" if text else ""


@dataclass
class Effects:
    """What the statements of one construct do, and what they need of it."""

    used: list[View] = field(default_factory=list)
    written: list[View] = field(default_factory=list)
    unmapped: list[Store] = field(default_factory=list)  # No clause may name them.
    private: list[str] = field(default_factory=list)
    results: list[str] = field(default_factory=list)  # Scalars that the host reads.
    before: Lines = field(default_factory=list)
    after: Lines = field(default_factory=list)


@dataclass(frozen=True)
class Scope:
    """Where a statement stands, and what it may touch."""

    procedure: Procedure
    views: tuple[View, ...]
    present: frozenset[Store] = frozenset()
    is_device: bool = False
    own: str = "0"  # The iteration's number, below n or else 0.
    offset: str = ""  # The index of a short loop inside the iteration.
    values: tuple[str, ...] = ()  # Temporaries that are set.
    is_independent: bool = False
    owned: tuple[View, ...] = ()  # Each iteration has one element of these.
    reductions: tuple[tuple[View, str], ...] = ()
    sums: tuple[View, ...] = ()  # Any iteration may add to any element.
    are_sums_atomic: bool = False  # Otherwise a clause reduces them.
    is_parallel: bool = False  # Under "parallel", so scalars are firstprivate.
    depth: int = 0  # Of statements within statements.
    may_jump: bool = False
    has_block_names: bool = False  # Names that a nested procedure cannot share.


class Writer:
    def __init__(self, language: Language) -> None:
        self.spell, self.draft = language, language.draft
        self.effects = Effects()

    def subscript(self, scope: Scope, view: View) -> str:
        draft, own = self.draft, scope.own
        if view in scope.owned:
            return own
        tables = self.tables(scope)
        if (tables and not view.store.holds_subscripts
                and draft.wants("loaded-subscript", 0.15)):
            return self.place(scope, draft.pick(*tables))
        if draft.chance(0.75):
            return own
        return draft.pick(f"{own} + {scope.offset or 1}", f"{own} + 2", "0", "3",
                          f"n - ({own})", f"({own}) / 2", f"{own} + on",
                          self.spell.call("mod", f"{own} + 5", "n + 1"))

    def item(self, scope: Scope, view: View) -> str:
        self.effects.used.append(view)
        return self.spell.element(view, self.subscript(scope, view)
                                  if view.extent else "")

    def place(self, scope: Scope, view: View) -> str:
        return self.item(scope, view) + self.draft.pick(*view.item.fields)

    def readable(self, scope: Scope) -> list[View]:
        return [view for view in scope.views + scope.owned
                if not view.store.holds_subscripts]

    def tables(self, scope: Scope) -> list[View]:
        return [view for view in scope.views if view.store.holds_subscripts]

    def writable(self, scope: Scope) -> list[View]:
        return list(scope.owned) if scope.is_independent else self.readable(scope)

    def target(self, scope: Scope, views: list[View], is_array: bool) -> str:
        fitting = [view for view in views if bool(view.extent) == is_array]
        view = self.draft.pick(*fitting or views)
        self.effects.written.append(view)
        return self.place(scope, view)

    def operand(self, scope: Scope) -> str:
        views = self.readable(scope)
        if not views or self.draft.chance(0.1):
            return scope.own
        if self.may_call(scope) and self.draft.wants("function", 0.1):
            inner = self.routine(scope, "get", [self.draft.pick(*views)])
            inner.procedure.result = self.spell.number.type
            inner.procedure.body = self.spell.give_result(inner.procedure,
                                                          self.value(inner))
            return self.spell.call_of(inner.procedure)
        return self.place(scope, self.draft.pick(*views))

    def masked(self, total: str) -> str:
        spell = self.spell
        return spell.call("and", spell.convert(spell.integer, total), MASK)

    def value(self, scope: Scope, *terms: str) -> str:
        operands = [*terms, *scope.values,
                    *(self.operand(scope) for _ in range(self.draft.pick(1, 1, 2))),
                    str(self.draft.random.randrange(1, 9))]
        return self.spell.convert(self.spell.number.type,
                                  self.masked(" + ".join(operands)))

    def test(self, scope: Scope) -> str:
        if self.draft.chance(0.4):
            return f"{self.operand(scope)} > {self.draft.pick(10, 30, 60)}"
        return self.steady_test(scope)

    def steady_test(self, scope: Scope) -> str:
        """A test that gives one answer throughout an iteration."""
        return self.draft.pick("on > 0", "on == 0", f"{scope.own} < 5",
                               self.spell.call("mod", scope.own, "3") + " == 1")

    def may_call(self, scope: Scope) -> bool:
        return scope.is_device and scope.depth < 3

    def enter(self, scope: Scope, callee: Procedure, views: list[View]) -> Scope:
        """Hand VIEWS to CALLEE, and return the scope of its body."""
        spell = self.spell
        spell.pass_integer(callee, "n", "n")
        spell.pass_integer(callee, "on", "on")
        names = Counter(view.store for view in views)
        free: list[View] = []
        owned: list[View] = []
        for view in views:
            group = owned if view in scope.owned else free
            if not (view.is_global and view.text and self.draft.chance(0.7)):
                # A copy of a strided part would not be present.
                may_copy = not scope.is_device and (
                    view.stride == 1 or view.store not in scope.present)
                view = replace(spell.pass_view(callee, view, names[view.store] == 1,
                                               may_copy),
                               is_global=False, holder="")
            group.append(view)
        return Scope(callee, tuple(free), scope.present, scope.is_device,
                     is_independent=scope.is_independent, owned=tuple(owned),
                     depth=scope.depth + 1)

    def routine(self, scope: Scope, stem: str, views: list[View]) -> Scope:
        callee = self.draft.procedure(
            stem, scope.procedure,
            *() if scope.has_block_names else self.spell.placements, is_routine=True)
        self.effects.used += views
        self.spell.pass_integer(callee, "at", scope.own)
        if callee.host:
            return Scope(callee, scope.views, scope.present, True, "at",
                         is_independent=scope.is_independent, owned=scope.owned,
                         depth=scope.depth + 1)
        return replace(self.enter(scope, callee, views), own="at")

    def subroutine(self, scope: Scope) -> Lines:
        views = [self.draft.pick(*self.writable(scope)),
                 self.draft.pick(*self.readable(scope))]
        inner = self.routine(scope, "put", views)
        inner.procedure.body = self.statement(inner)
        return self.spell.invoke(self.spell.call_of(inner.procedure))

    def store(self, scope: Scope) -> Lines:
        target = self.target(scope, self.writable(scope), self.draft.chance(0.85))
        if self.draft.chance(0.3):
            return self.spell.accumulate(target, "+", self.value(scope))
        return self.spell.assign(target, self.value(scope))

    def accumulation(self, scope: Scope) -> Lines:
        if scope.reductions:
            view, operator = self.draft.pick(*scope.reductions)
        elif scope.is_independent:
            return self.store(scope)
        else:
            singles = [view for view in self.writable(scope) if not view.extent]
            view = self.draft.pick(*singles or self.writable(scope))
            operator = self.draft.pick("+", "+", "+", "-", "max", "min")
        return self.spell.accumulate(self.target(scope, [view], False), operator,
                                     self.value(scope))

    def shared_sum(self, scope: Scope) -> Lines:
        target = self.target(scope, list(scope.sums), True)
        return (self.spell.directive("atomic update") * scope.are_sums_atomic
                + self.spell.accumulate(target, "+", self.value(scope)))

    def local_pointer(self, scope: Scope) -> Lines:
        """A pointer that the iteration aims at an element, and perhaps at another."""
        spell, draft = self.spell, self.draft
        view = draft.pick(*self.writable(scope))
        if view.item.is_indirect:
            return self.store(scope)
        self.effects.written.append(view)

        def element() -> View:
            return view.part(view.item, spell.address_of(self.item(scope, view)), 0, 0)

        pointer = replace(spell.pointer(scope.procedure, element()), is_variable=False)
        name = pointer.address
        lines = spell.aim(name, element())
        if draft.chance(0.4):
            lines += spell.branch(self.test(scope), spell.aim(name, element()), [])
        if not scope.procedure.is_routine:
            self.effects.before += spell.nullify(name)
        self.make_private(scope, name, True)
        scope = replace(scope, has_block_names=True)
        if scope.is_independent:
            return lines + self.statement(replace(scope, owned=(pointer, view)))
        return lines + self.statement(replace(scope, views=(
            pointer, view, draft.pick(*scope.views))))

    def conditional(self, scope: Scope) -> Lines:
        return self.spell.branch(
            self.test(scope), self.statement(scope),
            self.statement(scope) if self.draft.chance(0.3) else [])

    def jump(self, scope: Scope) -> Lines:
        return self.spell.branch(self.test(scope), self.spell.jump(
            self.draft.pick("break", "continue")), [])

    def short_loop(self, scope: Scope) -> Lines:
        index = self.spell.index(scope.procedure)
        return self.spell.loop(index, "0", self.draft.pick("2", "on"), "1",
                               self.statement(replace(scope, offset=index)))

    def new_scalar(self, scope: Scope, type: str, start: str = "") -> str:
        name = self.spell.variable(scope.procedure, "t", type)
        if start:
            scope.procedure.setup.append(Piece(name, self.spell.assign(name, start)))
        return name

    def make_private(self, scope: Scope, clause: str, is_needed: bool) -> None:
        if (scope.is_independent and not scope.procedure.is_routine
                and (is_needed or not scope.is_parallel or self.draft.chance(0.4))):
            self.effects.private.append(clause)

    def temporary(self, scope: Scope) -> Lines:
        name = self.new_scalar(scope, self.spell.number.type)
        self.make_private(scope, name, False)
        return (self.spell.assign(name, self.value(scope))
                + self.statement(replace(scope, values=(name,))))

    def partial_scalar(self, scope: Scope) -> Lines:
        """A scalar that only some paths set."""
        spell, draft = self.spell, self.draft
        is_guarded = draft.chance(0.4) or (scope.is_independent
                                           and not scope.is_parallel)
        name = self.new_scalar(scope, spell.number.type,
                               "" if is_guarded and draft.chance(0.5) else "7")
        if is_guarded:
            test = self.steady_test(scope)
            self.make_private(scope, name, False)
        elif scope.is_independent:
            test = draft.pick("on > 0", "on == 0")
        else:
            test = self.test(scope)
            if not scope.procedure.is_routine:
                self.show(name, 0.5, "7")
        lines = spell.branch(test, spell.assign(name, self.value(scope)), [])
        use = self.statement(replace(scope, values=(name,)))
        if is_guarded:
            return lines + self.statement(scope) + spell.branch(test, use, [])
        return lines + use

    def show(self, name: str, share: float, start: str) -> None:
        """Set the scalar NAME before the construct, and perhaps print it after."""
        self.effects.before += self.spell.assign(name, start)
        if self.draft.chance(share):
            self.effects.results.append(name)
            self.effects.after += self.spell.note(self.draft.names, name)

    def scratch_array(self, scope: Scope) -> Lines:
        spell = self.spell
        array, lines = spell.scratch(scope.procedure, 4, scope.own)
        index = spell.index(scope.procedure)
        self.make_private(scope, array.clause, True)
        fill = spell.assign(spell.element(array, index), self.value(scope, index))
        ends = (spell.element(array, "0"), spell.element(array, "3"))
        return (lines + spell.loop(index, "0", "3", "1", fill)
                + self.statement(replace(scope, values=ends)))

    def record_assignment(self, scope: Scope) -> Lines:
        target, source = self.draft.pick(*(
            (target, source) for target in self.writable(scope)
            for source in self.readable(scope)
            if target.item.is_owner and target.item == source.item))
        self.effects.written.append(target)
        return self.spell.copy_record(self.item(scope, target),
                                      self.item(scope, source))

    def cells(self, scope: Scope) -> list[View]:
        """The arrays of records that point to absent data."""
        return [view for view in self.readable(scope)
                if view.item.is_indirect and not view.item.is_owner
                and view.store not in scope.present and view.extent]

    def copied_pointer(self, scope: Scope) -> Lines:
        """Copy a record that holds a pointer, and follow the copy."""
        spell = self.spell
        view = self.draft.pick(*self.cells(scope))
        path, index = view.item.fields[0], spell.index(scope.procedure)
        copies = spell.variable(scope.procedure, "copies", view.item.type,
                                view.extent)
        # The host would get the device's address of data that is present.
        self.effects.unmapped.append(view.store)
        self.effects.used.append(view)
        first, each = (spell.element(view, at) for at in ("0", index))
        copy = spell.subscript(copies, index)
        self.effects.before += spell.loop(index, "0", f"{view.extent} - 1", "1",
                                          spell.assign(copy, first))
        self.effects.after += spell.loop(index, "0", "n - 1", "1", spell.note(
            self.draft.names,
            spell.select(spell.same_target(copy + path, each + path), "1", "0")))
        copy = spell.subscript(copies, scope.own)
        return (spell.copy_record(copy, spell.element(view, scope.own))
                + self.statement(replace(scope, values=(copy + path,))))

    def new_subscripts(self, scope: Scope) -> Lines:
        target = self.target(scope, self.tables(scope), True)
        return self.spell.assign(target, self.spell.call(
            "mod", f"{target} + {scope.own} + 3", str(self.draft.least_extent)))

    def statement(self, scope: Scope) -> Lines:
        draft = self.draft
        if (any(view.item.is_owner for view in self.writable(scope))
                and draft.wants("record-assignment", 0.12)):
            return draft.optional(self.record_assignment(scope))
        makers: dict[str, Callable[[Scope], Lines]] = {}
        if scope.depth < 2:
            makers |= {"conditional": self.conditional, "temporary": self.temporary,
                       "short-loop": self.short_loop,
                       "local-pointer": self.local_pointer,
                       "partial-scalar": self.partial_scalar}
            if not scope.procedure.is_routine:
                makers["scratch"] = self.scratch_array
                if self.cells(scope):
                    makers["copied-pointer"] = self.copied_pointer
        if self.may_call(scope):
            makers["subroutine"] = self.subroutine
        if not scope.is_independent and self.tables(scope):
            makers["new-subscripts"] = self.new_subscripts
        if scope.may_jump and draft.chance(0.3):
            makers["jump"] = self.jump
        maker: Callable[[Scope], Lines] = draft.pick(
            self.store, self.accumulation,
            self.shared_sum if scope.sums else self.store)
        if draft.chance(0.45 if scope.depth == 0 else 0.25):
            maker = makers.get(draft.choose("store", *makers), maker)
        return draft.optional(maker(replace(scope, depth=scope.depth + 1)))

    def extreme_reduction(self, scope: Scope, kind: str) -> Lines:
        """A reduction whose answer is exact only if it is the sequential one."""
        spell, draft = self.spell, self.draft
        index, one = spell.index(scope.procedure), spell.convert(spell.double, "1")
        huge = self.new_scalar(scope, spell.double, spell.convert(spell.double, "2"))
        scope.procedure.setup.append(Piece(huge, spell.loop(
            index, "1", "9", "1", spell.assign(huge, f"{huge} * {huge}"))))
        data = spell.variable(scope.procedure, "odd", spell.double,
                              draft.least_extent)
        result = self.new_scalar(scope, spell.double)
        term = spell.subscript(data, scope.own)
        is_even = spell.call("mod", index, "2") + " == 0"
        if kind == "nan":
            test = draft.pick(f"{index} >= n / 2", f"{index} == n - 1", is_even,
                              f"{index} == 0", f"{index} == n / 2")
            value = spell.select(test, f"{huge} * {huge} * (on - on)", spell.convert(
                spell.double, self.masked(f"{index} * 11")))
            order = draft.pick("<", ">", "<=", ">=")
            left, right = draft.pick((result, term), (term, result))
            lines = draft.pick(
                spell.assign(result, spell.select(f"{left} {order} {right}",
                                                  left, right)),
                spell.branch(f"{term} {order} {result}",
                             spell.assign(result, term), []))
        elif kind == "overflowing-product":
            value = spell.select(is_even, huge, f"{one} / {huge}")
            lines = spell.accumulate(result, "*", term)
        else:
            value = f"{huge} / 2 * {huge} * {spell.select(is_even, '1', '-1')}"
            lines = spell.accumulate(result, "+", term)
        scope.procedure.setup.append(Piece(data, spell.loop(
            index, "0", f"{draft.least_extent} - 1", "1",
            spell.assign(spell.subscript(data, index), value))))
        self.show(result, 1, "0" if kind == "overflowing-sum" else "1")
        return draft.optional(lines)

    def scan(self, scope: Scope) -> Lines:
        """A running value that the loop reads: as a number, or as a subscript."""
        spell, draft = self.spell, self.draft
        name = self.new_scalar(scope, spell.integer)
        self.show(name, 0.7, "0")
        arrays = [view for view in self.writable(scope) if view.extent]
        if arrays and draft.chance(0.5):
            steps = [self.store(replace(scope, own=name)),
                     spell.assign(name, f"{name} + 1")]
            if draft.chance(0.5):
                steps.reverse()
                self.effects.before += spell.assign(name, "-1")
            return draft.optional(spell.branch(self.test(scope),
                                               steps[0] + steps[1], []))
        lines = spell.accumulate(name, draft.pick("+", "-", "max"),
                                 spell.convert(spell.integer, self.value(scope)))
        if draft.chance(0.3):
            lines += spell.branch(self.test(scope), spell.assign(name, "1"), [])
        if draft.chance(0.2):
            earlier = self.new_scalar(scope, spell.integer)
            self.show(earlier, 0.7, "0")
            lines = (self.store(replace(scope, values=(earlier,)))
                     + spell.assign(earlier, name) + lines)
        return draft.optional(lines + self.store(replace(scope, values=(name,))))

    def element_scan(self, scope: Scope) -> Lines:
        """A running value that each iteration leaves in an element."""
        spell, draft = self.spell, self.draft
        arrays = [view for view in self.writable(scope) if view.extent]
        if not arrays:
            return []
        view = draft.pick(*arrays)
        self.effects.used.append(view)
        self.effects.written.append(view)
        path = draft.pick(*view.item.fields)
        places = [spell.element(view, at) + path
                  for at in (scope.own, f"{scope.own} + 1")]
        if draft.chance(0.2):
            places.reverse()
        return draft.optional(spell.assign(places[1],
                                           f"{places[0]} + {self.value(scope)}"))

    def body(self, scope: Scope) -> Lines:
        lines: Lines = []
        if scope.is_device and not scope.is_independent:
            for kind in "nan", "overflowing-product", "overflowing-sum":
                if self.draft.wants(kind, 0.025):
                    lines += self.extreme_reduction(scope, kind)
            if not scope.procedure.is_routine and self.draft.wants("scan", 0.15):
                lines += self.scan(scope)
            if self.draft.wants("element-scan", 0.1):
                lines += self.element_scan(scope)
        for _ in range(self.draft.pick(1, 1, 2, 2, 3)):
            lines += self.statement(scope)
        return lines

    def wide_loop(self, scope: Scope) -> Lines:
        """A loop whose index goes to the limits of its type."""
        spell, draft = self.spell, self.draft
        type = draft.pick(*spell.index_types)
        bits, is_signed = spell.index_types[type]
        least = -2 ** (bits - 1) + 1 if is_signed else 0
        most = 2 ** (bits - is_signed) - 1
        count = spell.call("min", "n", "100")
        room = min(draft.size, 100) + 3
        size = draft.pick(1, *[(most - least) // (room + 2)] * 2)
        lowest, highest = -(-least // size) + 1, most // size - room + 1
        start = draft.pick(lowest, highest)
        step = spell.literal(type, size)
        if size > 1 and draft.chance(0.6):
            step = spell.convert(type, f"{step} - on")
        step = f"({step})"
        low = spell.literal(type, start)
        high, is_rising = f"{low} + {count}", draft.chance(0.7)
        index = spell.index(scope.procedure, type)
        own = spell.convert(spell.integer, f"{index} / {step} - {low}"
                            + " - 1" * (not is_rising))
        first, end = (low, high) if is_rising else (high, low)
        return spell.wide_loop(type, index, step, first, end, is_rising,
                               self.body(replace(scope, own=own)))

    def loop_clauses(self, scope: Scope) -> str:
        """What the independent loops need, once their body is written."""
        text = "".join(f" reduction({operator}:{view.text})"
                       for view, operator in scope.reductions)
        if not scope.are_sums_atomic:
            text += clause("reduction", ("+:" + view.clause for view in scope.sums))
        return text + clause("private", self.effects.private)

    def loop(self, scope: Scope, has_directive: bool) -> tuple[Lines, str]:
        """A loop or a nest, and the clause that its directive should have."""
        spell, draft = self.spell, self.draft
        if draft.wants("index-limits", 0.1):
            return self.wide_loop(scope), ""
        index = spell.index(scope.procedure)
        scope = replace(scope, own=index, may_jump=not has_directive)
        if draft.wants("nest", 0.2):
            inner = spell.index(scope.procedure)
            body = self.body(replace(scope, own=f"{index} * 4 + {inner}"))
            body = spell.loop(inner, "0", "3", "1", body)
            level = draft.pick("", "collapse(2)", "gang")
            if level == "gang" and scope.is_independent:
                body = spell.directive(
                    f"loop independent {draft.pick('vector', 'worker')}"
                    + self.loop_clauses(scope)) + body
            return spell.loop(index, "0", "n / 4 - 1", "1", body), level
        limits = draft.pick(*[("0", "n - 1", "1")] * 4, ("1", "n - 1", "1"),
                            ("n - 1", "0", "-1"))
        if not has_directive and draft.wants("loaded-bound", 0.1):
            bound = self.masked(self.place(replace(scope, own="0"),
                                           draft.pick(*self.readable(scope))))
            limits = ("0", spell.call("min", bound, "n") + " - 1", "1")
        return spell.loop(index, *limits, self.body(scope)), ""

    def array_statement(self, scope: Scope) -> Lines:
        """gfortran overlooks some aliases here, so there are none."""
        draft = self.draft
        arrays = [view for view in self.readable(scope)
                  if view.extent and view.item.is_number()]
        if not arrays:
            return self.statement(scope)
        source = draft.pick(*arrays)
        target = draft.pick(source, *(view for view in self.readable(scope)
                                      if view.store is not source.store
                                      and view.item.is_number()))
        self.effects.used += [source, target]
        self.effects.written.append(target)
        value = self.masked(f"{source.text}({draft.pick('0:n - 1', '1:n')}) + 1")
        if not target.extent:
            return [f"{target.text} = {target.text} + sum({value})"]
        return [f"{target.text}({draft.pick('0:n - 1', '2:n + 1')}) = {value}"]

    def nests(self, scope: Scope) -> Lines:
        """Loops with no directive, and the code between them."""
        draft = self.draft
        lines: Lines = []
        for _ in range(draft.pick(1, 1, 1, 2)):
            if self.spell.has_array_syntax and draft.wants("array-syntax", 0.15):
                lines += draft.optional(self.array_statement(scope))
            else:
                lines += draft.optional(self.loop(scope, False)[0])
            if draft.chance(0.15):
                lines += self.statement(scope)
        return lines

# SPDX-License-Identifier: GPL-3.0-or-later
