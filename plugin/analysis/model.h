/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A region as the analysis sees it: loops, conditions and memory accesses over
   integer expressions.  Nothing here knows GCC.  */

#ifndef ACCPLUG_ANALYSIS_MODEL_H
#define ACCPLUG_ANALYSIS_MODEL_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C"
{
#endif

  /* Values are mathematical integers; truth is 0 or 1.  */
  enum expr_kind
  {
    EXPR_CONSTANT,
    EXPR_SYMBOL,  /* VALUE indexes the model's symbols.  */
    EXPR_COUNTER, /* The iteration, from 0, of the loop that VALUE indexes.  */
    EXPR_ADD,
    EXPR_SUBTRACT,
    EXPR_MULTIPLY,
    EXPR_DIVIDE, /* Rounds towards zero, as in C.  By zero, it gives zero.  */
    EXPR_REMAINDER,
    EXPR_FLOOR_DIVIDE,
    EXPR_MIN,
    EXPR_MAX,
    EXPR_LESS,
    EXPR_LESS_EQUAL,
    EXPR_EQUAL,
    EXPR_NOT_EQUAL,
    EXPR_AND,
    EXPR_OR,
    EXPR_SELECT, /* operands[0] ? operands[1] : operands[2].  */
    /* Only in a guard: the test of common/abi-spans.h.  Its one operand joins
       the spans with EXPR_AND.  */
    EXPR_APART,
    EXPR_SPAN /* Its start, end and base; VALUE has its traits.  */
  };

  /* Immutable, owned by the model, and unique: equal ones are one pointer.  */
  struct expr
  {
    enum expr_kind kind;
    int64_t value;
    const struct expr *operands[3];
  };

  /* Loop 0 is the region itself, and runs once.  */
  struct model_loop
  {
    int parent; /* -1 for loop 0.  A parent comes before its children.  */
    /* Iterations; zero or less means none.  Null if that is not known.  */
    const struct expr *count;
    const struct expr *bound; /* Then, if not null: it has at most one more.  */
  };

  /* A value that the model does not see into.  */
  struct model_symbol
  {
    /* It may take a new value in each iteration of this loop, and keeps its
       value throughout any other loop inside that one.  -1 if it is known
       before the region starts.  */
    int loop;
    const char *name;
    /* It is the stride of a dimension that no subscript may leave.  */
    bool is_stride;
    /* A bit for each of the first loops around LOOP whose counter is not among
       what it is computed or loaded from.  This is for costs, and no proof.  */
    int unmoved_by;
  };

  /* Reducing a range combines each element in it with the operator's identity,
   which can alter a value of another type.  Where is that harmless?  */
  enum base_contents
  {
    CONTENTS_ELEMENTS, /* Between the elements that are touched.  */
    CONTENTS_ARRAY,    /* Throughout LOW and HIGH, too.  */
    CONTENTS_RECORDS   /* Nowhere.  */
  };

  /* An object, or a pointer from which addresses are derived.  */
  struct model_base
  {
    const struct expr *address; /* A symbol.  */
    /* It shares no written byte with any other base: restrict, a Fortran dummy
       or allocatable.  */
    bool is_restrict;
    bool is_object; /* A variable: two of these never overlap.  */
    /* Each iteration of this loop has a fresh copy; -1 if the base outlives the
       region.  */
    int owner;
    const char *name;
    /* No access strays outside the bytes [LOW, HIGH) from ADDRESS.  A guard
       falls back on these, which may be null, where subscripts have no bound.
     */
    const struct expr *low, *high;
    enum base_contents contents;
    /* Not 0 for a row: a pointer that the access HOLDER loads from a table
       which does not change.  Rows of one family that are loaded from different
       places do not overlap if IS_RESTRICT, or else where the model's
       POINTEES_DISJOINT holds.  */
    int family, holder;
  };

  struct model_access
  {
    int base; /* -1 if it may be anywhere.  */
    int loop; /* The innermost loop around it.  */
    /* Bytes from the base's address; null if it may be anywhere in the base. */
    const struct expr *offset;
    const struct expr *bytes;
    /* It runs only where this holds, given that its loops run; null for always.
       If IS_CERTAIN it always runs there.  */
    const struct expr *condition;
    bool is_certain;
    bool is_write;
    bool is_atomic;
    /* A call makes it on the way to the program's end, so its order is of no
       account.  */
    bool is_fatal;
    /* The iteration that makes it ends the program, so it orders no others.  */
    bool is_final;
    /* Not zero for the load and the store of "x = x op y", where the load has
       no other use: a number that stands for the operator and the type.  */
    int update;
    /* Accesses of two different classes, neither 0, never overlap.  */
    int type_class;
    /* If not null, it runs exactly where this holds.  Its symbols may stand for
       tests that nothing can evaluate, so no guard may have them.  */
    const struct expr *exact_condition;
    /* If not null, a symbol that never falls in CURSOR_LOOP, and that grows by
       at least ADVANCE in each iteration that runs this access.  */
    const struct expr *cursor;
    int cursor_loop, advance;
  };

  /* Accesses are in program order.  */
  struct model
  {
    struct model_loop *loops;
    struct model_symbol *symbols;
    struct model_base *bases;
    struct model_access *accesses;
    int loop_count, symbol_count, base_count, access_count;
    /* Null, or the test that no row meets another row or a base that has
       LOW.  */
    const struct expr *pointees_disjoint;
    struct model_private *private_data;
  };

  struct model *model_new (void);
  void model_free (struct model *model);

  /* Each returns the new index.  */
  int model_add_loop (struct model *model, struct model_loop loop);
  int model_add_symbol (struct model *model, struct model_symbol symbol);
  int model_add_base (struct model *model, struct model_base base);
  int model_add_access (struct model *model, struct model_access access);

  /* These fold constants and identities.  */
  const struct expr *expr_constant (struct model *model, int64_t value);
  const struct expr *expr_symbol (struct model *model, int symbol);
  const struct expr *expr_counter (struct model *model, int loop);
  const struct expr *expr_binary (struct model *model, enum expr_kind kind,
                                  const struct expr *left,
                                  const struct expr *right);
  const struct expr *expr_select (struct model *model, const struct expr *test,
                                  const struct expr *yes,
                                  const struct expr *no);

  /* The test of EXPR_APART, and one of its SPANS.  */
  const struct expr *expr_apart (struct model *model, const struct expr *spans);
  const struct expr *expr_span (struct model *model, const struct expr *start,
                                const struct expr *end, const struct expr *base,
                                uint64_t traits);

  /* EXPR as a sum of products in one fixed order, with like terms merged.  */
  const struct expr *expr_simplify (struct model *model,
                                    const struct expr *expr);
  /* Whether EXPR can change from one iteration of LOOP, or of a loop inside it,
     to another.  */
  bool expr_varies (const struct model *model, const struct expr *expr,
                    int loop);
  /* How much EXPR grows in one iteration of LOOP, the counters of other loops
     staying as they are; null if it is not linear in that counter.  */
  const struct expr *expr_stride (struct model *model, const struct expr *expr,
                                  int loop);
  /* EXPR is the result plus some multiple of *STEP, whatever it is made of.  */
  int64_t expr_lattice (struct model *model, const struct expr *expr,
                        int64_t *step);

  /* What EXPR comes to when sizes and strides are large and positive: for
     messages only.  */
  const struct expr *expr_typical (struct model *model,
                                   const struct expr *expr);
  /* EXPR in C syntax with the symbols' names; the model owns the text.  */
  const char *expr_text (struct model *model, const struct expr *expr);

#ifdef __cplusplus
}
#endif

#endif
