/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The statement copier for C: its methods as functions, and a kernel's hooks as
   its virtual ones.  */

#include "codegen/statements.h"

namespace
{

class hooked_copier : public statement_copier
{
public:
  hooked_copier (const struct source *source, const flow_hooks *flow,
                 const value_hooks &ask)
      : statement_copier (source, flow), ask (ask)
  {
  }

private:
  tree value (tree expression) override;
  tree reference (tree ref) override;
  tree memory_like (tree ref, tree address) override;
  tree argument_of (gcall *call, unsigned index) override;
  /* clang-format off */
  tree outside_value (tree name) override
  { return ask.outside_value (kernel, name); }
  tree base_address (int base) override
  { return ask.base_address (kernel, base); }
  tree object_for (tree object, int base) override
  { return ask.object_for (kernel, object, base); }
  tree load (tree ref) override { return emit_copy (reference (ref)); }
  /* clang-format on */
  tree
  address_of (tree ref) override
  {
    return is_access ? ask.access_address (kernel, ref, hoisting)
                     : evaluator::address_of (ref);
  }

  const value_hooks &ask;
};

}

tree
hooked_copier::value (tree expression)
{
  tree given = TREE_CODE (expression) == POINTER_DIFF_EXPR
                       && is_invariant (source, expression)
                   ? ask.distance (kernel, expression)
                   : NULL_TREE;
  return given ? given : statement_copier::value (expression);
}

/* Only accesses move; pointers keep their plain arithmetic.  */
tree
hooked_copier::reference (tree ref)
{
  bool was_access = std::exchange (is_access, true);
  tree lowered = statement_copier::reference (ref);
  is_access = was_access;
  return lowered;
}

/* Tell GCC of the bases that are apart, as if they were restrict.  */
tree
hooked_copier::memory_like (tree ref, tree address)
{
  tree memory = statement_copier::memory_like (ref, address);
  int base = model.base_of_ref (ref);
  if (ask.is_separate (kernel, base) && TREE_CODE (memory) == MEM_REF
      && base < SHRT_MAX)
    {
      MR_DEPENDENCE_CLIQUE (memory) = BASES_CLIQUE;
      MR_DEPENDENCE_BASE (memory) = base + 1;
    }
  return memory;
}

tree
hooked_copier::argument_of (gcall *call, unsigned index)
{
  tree original = gimple_call_arg (call, index),
       passed = statement_copier::argument_of (call, index);
  return POINTER_TYPE_P (TREE_TYPE (original))
             ? ask.pointer_argument (kernel, original, passed)
             : passed;
}

copier *
copier_new (const source *source, kernel *owner, const flow_hooks *flow,
            const value_hooks *values)
{
  copier *made
      = new (NEW (hooked_copier, 1)) hooked_copier (source, flow, *values);
  made->kernel = owner;
  return made;
}

static statement_copier &
whole (copier *part)
{
  return *static_cast<statement_copier *> (part);
}

/* clang-format off */
tree value_in (copier *part, tree expression)
{ return whole (part).value (expression); }
tree value_before (copier *part, int loop, tree expression)
{ return whole (part).before (loop, expression); }
tree term_before (copier *part, int loop, const expr *term)
{ return whole (part).before (loop, term); }
tree base_address_in (copier *part, int base)
{ return whole (part).base_address (base); }
tree reference_in (copier *part, tree ref)
{ return whole (part).reference (ref); }
tree reference_before (copier *part, int loop, tree ref)
{ return whole (part).reference_before (loop, ref); }
tree plain_address (copier *part, tree ref)
{ return whole (part).evaluator::address_of (ref); }
tree memory_like (copier *part, tree ref, tree address)
{ return whole (part).memory_like (ref, address); }
tree passed_argument (copier *part, const statement *call, int index)
{ return whole (part).argument_of (as_a<gcall *> (call->gcc), index); }
void copy_statement (copier *part, const statement *stmt)
{ whole (part).copy_statement (stmt->gcc); }
/* clang-format on */
