/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The region that is being copied, as C sees it: its statements, blocks and
   loops, and what the extraction found out about them.

   Loops, bases and accesses have the numbers that they have in the model.  */

#ifndef ACCPLUG_CODEGEN_SOURCE_H
#define ACCPLUG_CODEGEN_SOURCE_H

#include "analysis/analysis.h"
#include "codegen/scratch.h"
#include "directives/kinds.h"
#include "schedule/facts.h"

#ifdef __cplusplus
class region_model;
#else
typedef struct region_model region_model;
#endif

#ifdef __cplusplus
extern "C"
{
#endif

  enum statement_kind
  {
    IS_PHI,
    IS_MOVE, /* A load, a store, or a plain copy.  */
    IS_OPERATION,
    IS_CLOBBER,
    IS_CALL,
    IS_TEST,
    IS_SWITCH,
    IS_JUMP, /* Any other that ends a block.  */
    IS_OTHER
  };

  /* What a call does, beyond what its built-in number says.  */
  enum call_kind
  {
    CALLS_OTHER,
    CALLS_ALLOCA,
    CALLS_REALLOC,
    CALLS_FMAX,
    CALLS_FMIN,
    /* The markers of ir/markers.h.  */
    MARKS_LOOP,
    MARKS_REDUCTION,
    MARKS_RESULT,
    MARKS_ADDITION
  };

  /* The operands of the marker of a reduction, and of a result.  */
  enum
  {
    MARKED_ADDRESS,
    MARKED_BYTES,
    MARKED_ZERO,
    MARKED_VALUE = MARKED_BYTES,
    MARKED_FIRST
  };

  struct statement
  {
    gimple *gcc;
    int number; /* In the region.  */
    enum statement_kind kind;
    const struct block *block;
    int loop;    /* The innermost around it.  */
    tree target; /* What it assigns to, or null.  */
    tree name;   /* The same, if that is an SSA name.  */
    /* A move's source, an operation's or a test's operands, a call's or a PHI's
       arguments.  */
    value_list operands;
    value_list uses; /* All the SSA names that it reads.  */
    int code;        /* An operation's or a test's OP_*, a call's BUILTIN_*.  */
    enum call_kind call;
    int access;      /* That of a move which loads NAME or stores; else -1.  */
    unsigned levels; /* Those that the routine which it calls shares.  */
    enum reduction_op op; /* A marker's.  */
    bool accumulates;     /* A result is combined with its variable by OP.  */
    bool has_effect; /* It does more than compute a value and read memory. */
    bool uses_memory, is_load;
    bool is_atomic;          /* It calls an atomic operation.  */
    bool is_careful_product; /* A complex one that has to recover infinities. */
    bool is_true_merge;      /* A PHI whose arguments differ.  */
    bool is_unused;          /* It has a NAME, which nothing reads.  */
    /* If it could make a sum overflow: the running value that it reads, and the
       load that began the update if the sum is in memory, else -1.  */
    tree running_sum;
    int sum_load;
  };

  typedef LIST (const struct statement *) statement_list;
  typedef LIST (edge) edge_array;

  struct block
  {
    int number, position; /* The second is in an order of execution.  */
    int loop;
    bool is_header, is_exit; /* Of that loop; of the function.  */
    /* The first block that all paths from it reach; null in a dead end.  */
    const struct block *join;
    statement_list phis, statements;
    edge_array out; /* After a test: where it holds, and where it does not.  */
  };

  /* How threads' parts of a value are put together.  */
  struct reducer
  {
    enum reduction_op op; /* REDUCE_NONE: the last value assigned counts.  */
    /* For a maximum or minimum of reals; see enum nan_rule.  */
    bool keeps_nan, restarts_at_nan;
  };

  /* See struct carried in extract/region-model.h.  */
  struct carried_value
  {
    tree name;
    struct reducer by;
    value_list web;
    tree key; /* These three are its ranking.  */
    int order;
    edge winning;
    bool is_reset, may_overflow;
  };

  struct code_induction
  {
    const struct statement *phi;
    tree step;
    bool is_narrow; /* It shows that the iterations are numbered in 32 bits.  */
  };

  /* See struct region_loop.  */
  struct code_loop
  {
    int parent;
    const struct block *header; /* Null for loop 0, as are BACK and EXIT.  */
    edge entry, back, exit, bounding_exit;
    LIST (const struct block *) blocks; /* Inner loops' too, in order.  */
    statement_list statements;          /* Those of BLOCKS, with their PHIs.  */
    bool top_tested;
    tree count, bound;
    LIST (struct code_induction) inductions;
    LIST (struct carried_value) results, scans;
    /* The iterations that its directive deals to a gang at once, or 0; unless
       its marker has that number.  */
    unsigned chunk;
    bool has_variable_chunk;
  };

  struct code_access
  {
    const struct statement *stmt;
    tree ref; /* The memory, or null if only a pointer is known.  */
    int base;
    bool writes;
    bool is_direct; /* A load or a store: not atomic, and not by a callee.  */
    struct reducer update;
  };

  enum base_origin
  {
    FROM_POINTER,
    FROM_GLOBAL,
    FROM_CONSTANT,
    FROM_LOCAL,
    FROM_ALLOCATION,
    FROM_OTHERS
  };

  /* See struct region_base.  */
  struct code_base
  {
    enum base_origin origin;
    tree node;
    int owner;
    bool is_atomic;
    int64_t member_offset;
    int64_t
        object_bytes; /* If it is a whole variable of a fixed size; else -1. */
  };

  /* A section that a reduction clause names.  */
  struct code_reduction
  {
    const struct statement *marker;
    int loop, base, access;
  };

  struct source
  {
    region_model *gcc;
    struct model *model;
    const struct loop_facts *facts;
    const struct access_facts *notes;
    struct code_loop *loops;
    struct block *blocks; /* By number.  */
    int loop_count, block_count, statement_count;
    const struct statement **definitions; /* For statement_defining.  */
    LIST (struct code_access) accesses;
    LIST (struct code_reduction) reductions;
    bool writes_anywhere; /* Through a pointer that is no base.  */
    bool has_block_size;  /* The user chose one.  */
  };

  /* Its memory is scratch.  */
  const struct source *source_new (region_model *model);

  /* Control flow.  */
  const struct block *edge_from (const struct source *source, edge along);
  const struct block *edge_to (const struct source *source, edge along);
  /* What PHI takes on the edge ALONG.  */
  tree phi_argument (const struct statement *phi, edge along);
  /* Whether each path to BLOCK passes FIRST.  */
  bool dominates (const struct source *source, const struct block *first,
                  const struct block *block);
  /* One of the edges by which LOOP ends.  */
  edge first_exit (const struct source *source, int loop);
  bool encloses (const struct source *source, int outer, int inner);
  /* Whether an ordered LOOP needs STMT for its scans or its exit.  */
  bool is_in_slice (const struct source *source, int loop,
                    const struct statement *stmt);
  const struct statement *statement_of (const struct source *source,
                                        gimple *stmt);
  /* Give what is emitted next the line of STMT, or of LOOP.  */
  void emit_at_statement (const struct statement *stmt);
  void emit_at_loop (const struct source *source, int loop);
  void refuse_statement (const struct statement *stmt, const char *what);

  /* Values.  The statement is null unless VALUE is an SSA name that has one. */
  const struct statement *statement_defining (const struct source *source,
                                              tree value);
  /* Whether the launcher can know VALUE before the region starts.  */
  bool is_invariant (const struct source *source, tree value);
  bool varies_in (const struct source *source, tree value, int loop);
  /* VALUE, or zero where a test that is settled before the nest TOP, or else
     the region, keeps the program from reaching the definition of NAME.  */
  tree zero_unless_reached (const struct source *source, tree value, tree name,
                            int top);
  bool is_used_outside (const struct source *source, tree name, int loop);
  /* NAME as one pure operation on other names, or null.  */
  tree pure_definition (const struct source *source, tree name);
  /* How a loop that may run in parallel reduces VALUE, and which does.  */
  enum reduction_op reduction_behind (const struct source *source, tree value,
                                      int *loop);
  /* The SSA names in the model's symbols.  */
  value_list names_in_symbols (const struct source *source);
  /* Whether the model is exact only under a test of sizes.  */
  bool has_assumptions (const struct source *source);
  /* The function's parameters, each with its SSA name or with null.  */
  void source_parameters (const struct source *source, value_list *types,
                          value_list *names);

  /* Memory.  */
  struct code_base base_at (const struct source *source, int base);
  int base_of_pointer (const struct source *source, tree pointer);
  int base_of_ref (const struct source *source, tree ref);
  /* The access that STMT makes to REF, or -1.  */
  int access_to (const struct source *source, const struct statement *stmt,
                 tree ref);
  /* Whether the pointer DERIVED, which the region loads or chooses, may be
     BASE.  */
  bool may_be_base (const struct source *source, int derived, int base);
  bool are_disjoint (const struct source *source, int first, int second);
  /* If all that LOOP does to BASE is to update integers by OP, their type.  */
  tree counted_type (const struct source *source, int base, int loop,
                     enum reduction_op op);
  /* Whether some of what LOOP adds to BASE may overflow where all does not.  */
  bool may_overflow (const struct source *source, int base, int loop);
  /* Such a sum has a reserve, whose unit is this power of two.  */
  extern const int reserve_bits;

  /* Calls.  */
  tree returned_type (const struct statement *call);
  /* Whether CALL's routine can have a cooperative version.  */
  bool may_cooperate (const struct statement *call);
  /* That version for TARGET, which takes WORDS words.  If *IS_WEAK, its address
     may be null.  */
  tree cooperative_callee (const struct statement *call, unsigned target,
                           int words, bool *is_weak);
  /* If not, that version takes the address of a copy.  */
  bool is_passed_in_words (tree type);
  /* Whether a GPU may add a product without rounding it first.  */
  bool may_contract (void);

#ifdef __cplusplus
}
#endif

#ifdef __cplusplus
/* Whether a function of TYPE, with arguments of the types ARGUMENTS, can have a
   cooperative version.  */
bool has_cooperative_signature (tree type, const std::vector<tree> &arguments);
#endif

/* CUDA allows 4 KB of parameters, so this one is the address of any more.  */
enum
{
  OVERFLOW_ARGUMENT = 511
};

#endif
