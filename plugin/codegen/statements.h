/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Copy one statement or expression of the region, for the current copy.  This
   part of a copier walks GCC's trees.  */

#ifndef ACCPLUG_CODEGEN_STATEMENTS_H
#define ACCPLUG_CODEGEN_STATEMENTS_H

#include "codegen/copier.h"

/* For a kernel's accesses to bases that are apart.  GCC keeps the first to
   itself.  */
enum
{
  BASES_CLIQUE = 2
};

#ifdef __cplusplus
extern "C"
{
#endif

  /* What the region's names and memory stand for in a kernel.  */
  struct value_hooks
  {
    /* A name that the copied code has not set.  */
    tree (*outside_value) (struct kernel *kernel, tree name);
    /* The distance between two invariant pointers, or null to compute it.  */
    tree (*distance) (struct kernel *kernel, tree expression);
    tree (*base_address) (struct kernel *kernel, int base);
    /* The variable or constant that stands for BASE, or null if only its
       address is known.  */
    tree (*object_for) (struct kernel *kernel, tree object, int base);
    /* Where a load or a store finds REF.  IS_EARLY under value_before.  */
    tree (*access_address) (struct kernel *kernel, tree ref, bool is_early);
    /* What a callee gets for the pointer ORIGINAL, whose value is PASSED.  */
    tree (*pointer_argument) (struct kernel *kernel, tree original,
                              tree passed);
    /* Whether no access to another base touches BASE.  */
    bool (*is_separate) (struct kernel *kernel, int base);
  };

  /* Its memory is scratch.  */
  struct copier *copier_new (const struct source *source, struct kernel *kernel,
                             const struct flow_hooks *flow_hooks,
                             const struct value_hooks *value_hooks);

  /* EXPRESSION, on the region's names, as a value here.  */
  tree value_in (struct copier *copier, tree expression);
  /* The same just before LOOP, in which it does not vary.  What LOOP would
     compute for it is computed now.  */
  tree value_before (struct copier *copier, int loop, tree expression);
  /* The same for a term of the model.  With LOOP 0, it is taken here.  */
  tree term_before (struct copier *copier, int loop, const struct expr *term);
  tree base_address_in (struct copier *copier, int base);
  /* The memory REF as an lvalue here, or as seen from just before LOOP.  */
  tree reference_in (struct copier *copier, tree ref);
  tree reference_before (struct copier *copier, int loop, tree ref);
  /* REF's address, by the program's own arithmetic.  */
  tree plain_address (struct copier *copier, tree ref);
  /* The memory at ADDRESS, with the type and the alignment of REF.  */
  tree memory_like (struct copier *copier, tree ref, tree address);
  tree passed_argument (struct copier *copier, const struct statement *call,
                        int index);
  /* The address of the static VARIABLE.  */
  tree global_address (tree variable);

  void copy_statement (struct copier *copier, const struct statement *stmt);
  /* ARMS has a label for each edge out of STMT's block.  */
  void copy_switch (struct copier *copier, const struct statement *stmt,
                    const tree *arms);

#ifdef __cplusplus
}
#endif

#ifdef __cplusplus
#include "codegen/evaluator.h"

class statement_copier : public evaluator, public copier
{
public:
  statement_copier (const struct source *source, const flow_hooks *hooks);
  tree
  variable (tree name)
  {
    return variable_of (this, name);
  }
  void copy_statement (gimple *stmt);
  virtual tree reference (tree ref);
  tree reference_before (int loop, tree ref);
  virtual tree memory_like (tree ref, tree address);
  virtual tree argument_of (gcall *call, unsigned index);

protected:
  /* See struct value_hooks.  */
  virtual tree outside_value (tree name) = 0;
  virtual tree object_for (tree object, int base) = 0;

  tree name_value (tree name) override;
  tree counter (int loop) override;

private:
  void copy_call (gcall *call);
  void copy_asm (gasm *stmt);
  tree operand (tree original);
  tree rebuild (tree ref, tree object);
};
#endif

#endif
