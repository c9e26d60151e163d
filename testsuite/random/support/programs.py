"""Make one whole random program from a seed.

It declares some stores, gives them aliases, and then takes steps.  A step is a
compute construct or host code, or it holds more steps: a data region, a time
loop, or a call, whose callee makes aliases of its own.  At the end the program
prints its data, which must not depend on whether the directives are obeyed.
"""

from dataclasses import replace
from typing import Callable, Iterable

from c_family import C, Cxx
from draft import Draft, Item, Piece, Procedure, Source, Store, View
from fortran import Fortran
from statements import Effects, Scope, Writer, clause
from syntax import Lines, indent

LANGUAGES = (C, Cxx, Fortran)


def names(views: Iterable[View]) -> list[str]:
    return [view.clause for view in views]


def is_whole_array(view: View) -> bool:
    """Whether VIEW is an array variable, of which a construct can make copies."""
    return (bool(view.extent) and view.can_map() and view.text.isidentifier()
            and view.clause.startswith(view.text))


class Program:
    def __init__(self, seed: int, without: frozenset[str] = frozenset(),
                 dropped: frozenset[int] = frozenset()) -> None:
        self.draft = draft = Draft(seed, without, dropped)
        self.spell = spell = LANGUAGES[seed % len(LANGUAGES)](draft)
        self.writer = Writer(spell)
        self.written: list[Store] = []  # By all the steps so far.
        # Compiling these is what a program costs.
        self.constructs_left = draft.pick(1, 1, 1, 2, 2, 3)
        self.is_repeated = False

        entry = Procedure(f"program{seed}", "entry")
        draft.procedures.append(entry)
        spell.pass_integer(entry, "n", "")
        spell.pass_integer(entry, "on", "")
        roots = self.stores(entry)
        scope = self.with_aliases(Scope(entry, tuple(roots)))
        while self.constructs_left > 0:
            entry.body += self.step(scope, 0)
        for root in roots:
            # Data that nothing reads afterwards is open to more optimisations.
            if draft.chance(0.9):
                entry.body += draft.optional(self.show(entry, draft.pick(
                    root, *(view for view in scope.views if view.covers([root])
                            and view.store is root.store))))

    def source(self) -> Source:
        draft = self.draft
        draft.find_live_names()
        return Source(draft.seed, self.spell.suffix,
                      f"PROGRAM ({draft.seed}, {draft.size})", self.spell.preamble,
                      *self.spell.texts(), sorted(draft.features), draft.parts)

    def for_each(self, procedure: Procedure, view: View,
                 action: Callable[[str], Lines]) -> Lines:
        if not view.extent:
            return action("1")
        index = self.spell.index(procedure)
        return self.spell.loop(index, "0", f"{view.extent} - 1", "1", action(index))

    def show(self, procedure: Procedure, view: View) -> Lines:
        self.draft.names += 1
        label = self.draft.names
        return self.for_each(procedure, view, lambda index: [
            line for path in view.item.fields for line in
            self.spell.note(label, self.spell.element(view, index) + path)])

    def fill(self, procedure: Procedure, view: View) -> Lines:
        spell, draft = self.spell, self.draft
        limit = draft.least_extent if view.store.holds_subscripts else 61

        def fill_element(index: str) -> Lines:
            lines = spell.prepare(view, index)
            for path in view.item.fields:
                value = f"{index} * {draft.pick(1, 5, 7)} + {draft.pick(0, 2, 9, 30)}"
                lines += spell.assign(spell.element(view, index) + path,
                                      spell.call("mod", value, str(limit)))
            return lines

        return self.for_each(procedure, view, fill_element)

    def stores(self, entry: Procedure) -> list[View]:
        spell, draft = self.spell, self.draft
        least = draft.least_extent
        owner = spell.owner()
        shapes: list[tuple[Item, int]] = []
        for _ in range(draft.pick(2, 2, 3)):
            shapes.append((owner if draft.wants("records", 0.25) else spell.number,
                           least + draft.pick(0, 4, 4, least + 4)))
        for _ in range(draft.pick(1, 1, 2)):
            shapes.append((owner if draft.wants("member", 0.2) else spell.number, 0))
        views = []
        if draft.wants("pool", 0.15):
            del shapes[0]
            extents = [least + draft.pick(0, 12 * least, 12 * least), least]
            draft.random.shuffle(extents)
            pool = spell.new_store(entry, spell.number, sum(extents), Store())
            for start, extent in zip((0, extents[0]), extents):
                views.append(spell.alias(entry, replace(
                    spell.section(pool, start, extent), store=Store())))
        views += [spell.new_store(entry, item, extent, Store())
                  for item, extent in shapes]
        if draft.weight("loaded-subscript"):
            views.append(spell.new_store(entry, Item(spell.integer), least,
                                         Store(holds_subscripts=True)))
        for view in views:
            entry.body += self.fill(entry, view)
        return views

    def part_of(self, scope: Scope, view: View) -> View:
        is_single = not view.store.holds_subscripts and self.draft.chance(0.2)
        return self.spell.narrow(scope.procedure, view, is_single)

    def with_aliases(self, scope: Scope) -> Scope:
        spell, draft = self.spell, self.draft
        views = list(scope.views)
        for _ in range(draft.pick(0, 1, 1, 2, 3)):
            singles = [view for view in views if not view.extent]
            view = draft.pick(*singles if singles and draft.chance(0.4) else views)
            if view.item.is_indirect and not view.extent:
                continue
            if (view.extent and view.item == spell.number
                    and draft.wants("pointers-in-records", 0.3)):
                views.append(spell.cells(scope.procedure, view))
            elif view.item.is_indirect and not view.item.is_owner:
                views.append(spell.alias(scope.procedure,
                                         spell.section(view, 0, view.extent)))
            else:
                views.append(spell.alias(scope.procedure, self.part_of(scope, view)))
        return replace(scope, views=tuple(views))

    def step(self, scope: Scope, depth: int) -> Lines:
        makers = {"call": self.call, "data": self.data_region}
        if not self.is_repeated:
            makers["time-loop"] = self.time_loop
        if depth < 5 and self.draft.chance(0.8 - 0.1 * depth):
            name = self.draft.choose("call" if scope.present else "data", *makers)
            return self.draft.optional(makers[name](scope, depth + 1))
        if self.draft.wants("associate", 0.1):
            return self.draft.optional(self.associate(scope))
        return self.draft.optional(self.constructs(scope))

    def associate(self, scope: Scope) -> Lines:
        view, opening, closing = self.spell.associate(self.draft.pick(*scope.views))
        view = replace(view, is_global=False, holder="")
        return opening + indent(self.constructs(replace(
            scope, views=(*scope.views, view), has_block_names=True))) + closing

    def steps(self, scope: Scope, depth: int) -> Lines:
        lines = self.step(scope, depth)
        while True:
            if self.draft.wants("host-code", 0.3):
                lines += self.draft.optional(self.host_code(scope))
            if self.constructs_left <= 0 or self.draft.chance(0.3):
                return lines
            lines += self.step(scope, depth)

    def call(self, scope: Scope, depth: int) -> Lines:
        spell, draft = self.spell, self.draft
        callee = draft.procedure("work", scope.procedure, *spell.placements)
        if callee.host:
            inner = replace(scope, procedure=callee)
        else:
            views = [view for view in scope.views if draft.chance(0.8)]
            if not any(view.extent and not view.store.holds_subscripts
                       for view in views):
                views = list(scope.views)
            if draft.wants("overlapping-arguments", 0.5):
                views.append(self.part_of(scope, draft.pick(*views)))
            for place, view in enumerate(views):
                if view.text and view.extent and draft.chance(0.2):
                    views[place] = spell.narrow(scope.procedure, view, False)
            inner = replace(self.writer.enter(scope, callee, views), depth=0)
        ending: Lines = []
        if draft.wants("callee-data", 0.4):
            own = spell.new_store(callee, spell.number,
                                  draft.pick(0, 0, draft.least_extent), Store())
            callee.body = self.fill(callee, own)
            ending = draft.optional(self.show(callee, own))
            inner = replace(inner, views=(*inner.views, own))
        callee.body += self.steps(self.with_aliases(inner), depth) + ending
        return spell.invoke(spell.call_of(callee))

    def swapping(self, scope: Scope) -> tuple[Scope, Lines]:
        """Name two stores only by two pointers; also return what exchanges those."""
        spell, procedure = self.spell, scope.procedure
        arrays = [view for view in scope.views if view.extent and view.can_map()
                  and view.item == spell.number and not view.store.holds_subscripts]
        pairs = [(left, right) for left in arrays for right in arrays
                 if left.store is not right.store
                 and (left.store in scope.present) == (right.store in scope.present)]
        if not pairs or not self.draft.wants("swap", 0.5):
            return scope, []
        pair = self.draft.pick(*pairs)
        parts = [spell.section(view, 0, self.draft.least_extent) for view in pair]
        old, new, spare = (spell.pointer(procedure, part) for part in (*parts, parts[0]))
        for pointer, part in zip((old, new), parts):
            procedure.setup.append(Piece(pointer.address,
                                         spell.aim(pointer.address, part)))
        stores = [view.store for view in pair]
        self.written += stores
        others = (view for view in scope.views if view.store not in stores)
        return (replace(scope, views=(old, new, *others)),
                spell.aim(spare.address, old) + spell.aim(old.address, new)
                + spell.aim(new.address, spare))

    def time_loop(self, scope: Scope, depth: int) -> Lines:
        self.is_repeated = True
        scope, swap = self.swapping(scope)
        body = self.steps(scope, depth) + self.draft.optional(swap)
        self.is_repeated = False
        return self.spell.loop(self.spell.index(scope.procedure), "1",
                               self.draft.pick("3", "on + 1"), "1", body)

    def mappable(self, views: list[View], share: float) -> list[View]:
        """For some stores, one of VIEWS that covers the others."""
        chosen = []
        for store in dict.fromkeys(view.store for view in views):
            covering = [view for view in views
                        if view.store is store and view.covers(views)]
            if covering and self.draft.chance(share):
                chosen.append(self.draft.pick(*covering))
        return chosen

    def data_clauses(self, scope: Scope, views: list[View],
                     written: list[Store]) -> str:
        text = ""
        for view in views:
            choices = ["copy"] + ["copyin"] * (view.store not in written)
            if view.store in scope.present:
                choices = ["copy", "copyin", "copyout", "create", "present"]
            text += clause(self.draft.pick(*choices), [view.clause])
        return text

    def data_region(self, scope: Scope, depth: int) -> Lines:
        spell, draft = self.spell, self.draft
        views = self.mappable(list(scope.views), draft.pick(0.5, 1))
        start = len(self.written)
        body = self.steps(replace(scope, present=scope.present | {
            view.store for view in views}), depth)
        if not views:
            return body
        # A pointer's record comes first, so that the pointer is attached; or
        # second, so that each construct has to attach it.
        holders = "data" + clause("copyin", (view.holder for view in scope.views
                                             if view.holder and draft.chance(0.6)))
        if holders == "data" or not draft.wants("present-record", 0.6):
            return self.mapped(scope, views, body, self.written[start:])
        if draft.chance(0.7):
            return spell.region(holders,
                                self.mapped(scope, views, body, self.written[start:]))
        return self.mapped(scope, views, spell.region(holders, body),
                           self.written[start:])

    def mapped(self, scope: Scope, views: list[View], body: Lines,
               written: list[Store]) -> Lines:
        spell, draft = self.spell, self.draft
        way = draft.choose("structured", "enter-data", "create-and-update")
        if way == "enter-data":
            return (spell.directive("enter data" + clause("copyin", names(views)))
                    + body
                    + spell.directive("exit data" + clause("copyout", names(views))))
        fresh = names(view for view in views if view.store not in scope.present)
        if way == "create-and-update" and fresh:
            return spell.region("data" + clause("create", names(views)),
                                self.update("device", fresh) + body
                                + self.update("self", fresh))
        return spell.region("data" + self.data_clauses(scope, views, written), body)

    def update(self, direction: str, items: list[str]) -> Lines:
        return items and self.spell.directive("update" + clause(direction, items))

    def begin(self) -> Effects:
        self.writer.effects = Effects()
        return self.writer.effects

    def host_code(self, scope: Scope) -> Lines:
        scope = replace(scope, views=tuple(
            view for view in scope.views
            if view.can_map() or view.store not in scope.present))
        if not self.writer.readable(scope):
            return []
        effects = self.begin()
        lines = (self.writer.statement(scope) if self.draft.chance(0.6)
                 else self.writer.loop(scope, False)[0])
        self.written += [view.store for view in effects.written]
        used, written = (names(view for view in views if view.store in scope.present)
                         for views in (effects.used, effects.written))
        return (effects.before + self.update("self", used) + lines
                + self.update("device", written) + effects.after)

    def constructs(self, scope: Scope) -> Lines:
        """One compute construct, or several on one queue."""
        scope = replace(scope, is_device=True)
        is_queued = (all(view.store in scope.present for view in scope.views)
                     and self.draft.wants("async", 0.5))
        before: Lines = []
        lines: Lines = []
        after: Lines = []
        while True:
            self.constructs_left -= 1
            effects = self.begin()
            maker = (self.independent_construct if self.draft.chance(0.35)
                     else self.free_construct)
            clauses = " async(1)" * is_queued
            if not scope.present and self.draft.wants("if-clause", 0.05):
                clauses = f" if({self.spell.test('on != 0')})"
            lines += self.draft.optional(maker(self.focus(scope), clauses))
            self.written += [view.store for view in effects.written]
            before += effects.before
            after += effects.after
            if self.constructs_left <= 0 or self.draft.chance(0.5):
                return before + lines + self.spell.directive("wait") * is_queued + after

    def focus(self, scope: Scope) -> Scope:
        """Often keep to a store that has several names, and one array more."""
        stores = [view.store for view in scope.views
                  if not view.store.holds_subscripts]
        aliased = [store for store in stores if stores.count(store) > 1]
        if not aliased or self.draft.chance(0.5):
            return scope
        store = self.draft.pick(*aliased)
        array = self.draft.pick(*(view for view in scope.views
                                  if view.extent and view.store in stores))
        return replace(scope, views=tuple(
            view for view in scope.views if view.store is store or view is array))

    def visible(self, scope: Scope) -> list[View]:
        """What the construct uses, by the names that it has itself."""
        return [view for view in dict.fromkeys(self.writer.effects.used)
                if view in scope.views]

    def shared_scalars(self, scope: Scope) -> list[View]:
        """The scalars for which a firstprivate copy would not do."""
        written = {view.store for view in self.writer.effects.written}
        return [view for view in self.visible(scope) if view.is_variable
                and (view.store in written or view.store in scope.present)]

    def optional_clauses(self, scope: Scope, named: list[View]) -> str:
        effects = self.writer.effects
        taken = effects.unmapped + [view.store for view in named]
        views = self.mappable([view for view in self.visible(scope)
                               if view.store not in taken],
                              self.draft.pick(0, 0, 0.5, 1))
        return self.data_clauses(scope, views,
                                 [view.store for view in effects.written])

    def free_construct(self, scope: Scope, clauses: str) -> Lines:
        """A construct that promises nothing, so that any body is valid."""
        spell, effects = self.spell, self.writer.effects
        kind = "kernels"
        if self.draft.chance(0.5):
            kind = self.draft.choose("kernels loop", "serial", "parallel-auto")
        is_combined = kind in ("kernels loop", "parallel-auto")
        lines = (self.writer.loop(scope, True)[0] if is_combined
                 else self.writer.nests(scope))
        scalars = self.shared_scalars(scope)
        if kind.startswith("kernels") or not all(
                view.store in scope.present
                or view.covers(effects.used) and view.store not in effects.unmapped
                for view in scalars):
            text = "kernels loop" if is_combined else "kernels"
            text += self.optional_clauses(scope, [])
        else:
            text = ("parallel loop auto" if is_combined else "serial") + clause(
                "copy", names(scalars) + effects.results)
            text += self.optional_clauses(scope, scalars)
        if is_combined:
            return spell.directive(text + clauses) + lines
        return spell.region(text + clauses, lines)

    def independent_construct(self, scope: Scope, clauses: str) -> Lines:
        spell, draft, effects = self.spell, self.draft, self.writer.effects
        views = list(scope.views)

        def take(is_fit: Callable[[View], bool]) -> list[View]:
            """One view, whose store the loop may then reach by no other."""
            fitting = [view for view in views
                       if is_fit(view) and not view.store.holds_subscripts]
            if not fitting:
                return []
            chosen = draft.pick(*fitting)
            views[:] = [view for view in views if view.store is not chosen.store]
            return [chosen]

        owned = take(lambda view: view.extent > 0)
        if draft.chance(0.3):
            owned += take(lambda view: view.extent > 0)
        reductions = [(view, draft.pick("+", "+", "max", "min")) for view in take(
            lambda view: view.is_variable and view.can_map()
            and draft.wants("reduction", 0.7))]
        are_atomic = draft.chance(0.5)
        sums = take(lambda view: view.item.is_number() and not view.is_variable
                    and (are_atomic or is_whole_array(view))
                    and draft.wants("atomic" if are_atomic else "array-reduction", 0.2))
        inner = replace(scope, views=tuple(views), is_independent=True,
                        owned=tuple(owned), reductions=tuple(reductions),
                        sums=tuple(sums), are_sums_atomic=are_atomic,
                        is_parallel=draft.chance(0.75))
        lines, level = self.writer.loop(inner, True)

        named = [view for view, _ in reductions] + sums * (not are_atomic)
        scalars = [view for view in self.shared_scalars(scope) if view not in named]
        copies = [view for view in self.visible(scope)
                  if inner.is_parallel and view in views and is_whole_array(view)
                  and view.store not in [*scope.present, *effects.unmapped]
                  and draft.wants("firstprivate", 0.15)]
        text = ("parallel loop " if inner.is_parallel else "kernels loop independent ")
        text += level or draft.pick("", "", "gang", "gang vector")
        text += self.writer.loop_clauses(inner) + clause("copy", names(scalars))
        text += clause("firstprivate", names(copies))
        text += self.optional_clauses(scope, named + scalars + copies)
        return spell.directive(text + clauses) + lines

# SPDX-License-Identifier: GPL-3.0-or-later
