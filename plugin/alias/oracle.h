/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The alias oracle: the only code that says whether two names are one.

   It answers ALIAS_NO only with a proof.  At any limit, for a tree that it does
   not know and for a callee that it cannot see, the answer is ALIAS_MAY.  */

#ifndef ACCPLUG_ALIAS_ORACLE_H
#define ACCPLUG_ALIAS_ORACLE_H

#include "alias/origins.h"

enum alias_kind
{
  ALIAS_NO,
  ALIAS_NO_IF, /* If a test at launch finds the two bases disjoint.  */
  ALIAS_MAY,
  ALIAS_MUST
};

struct alias_answer
{
  alias_kind kind;
  const char *reason;
  int bases[2] = { -1, -1 }; /* For ALIAS_NO_IF.  */
};

/* Memory that the current function touches.  */
struct reference
{
  origin_set origins;
  tree ref = NULL_TREE;  /* Null if it may be anywhere in its objects.  */
  tree type = NULL_TREE; /* With no REF: that of its accesses, if known.  */
  int base = -1; /* The asker's number for it, if a launch can test it. */
};

/* May the two share a byte, given that one of them is written?  */
alias_answer alias_overlap (const reference &, const reference &);

/* Whether DATA is a pointer or a part of a descriptor.  */
bool alias_is_layout (const reference &data);

/* Whether accesses of different types count as disjoint.  */
enum type_rule
{
  TYPES_PROVE_NOTHING, /* -fno-strict-aliasing.  */
  /* Below -O2, GCC forgives a program that breaks the language's rule.  So do
     we, wherever a test can take the rule's place.  */
  TYPES_PROVE_LAST,
  TYPES_PROVE
};
type_rule alias_type_rule ();
/* False under disable=proofs, which makes every answer ALIAS_MAY.  */
bool alias_gives_proofs ();

/* May CALL, a routine's or an asm, read DATA or if WRITES write it, other than
   as the very object that an argument points to?  */
alias_answer alias_call_touches (origin_tracer &, gimple *call,
                                 const reference &data, bool writes);

/* May a pointer to the current function's VARIABLE be kept where the function's
   statements do not show it?  */
alias_answer alias_escapes (tree variable);
/* The same for CALL's argument INDEX, once CALL has returned.  */
alias_answer alias_argument_escapes (gcall *call, unsigned index);

/* What a region does with a parameter's value, or with the data behind it.  */
enum parameter_use
{
  USE_WRITES_FIRST, /* It reads only what it has written.  */
  USE_READS,
  USE_KEEPS /* It may leave a pointer to it somewhere.  */
};
typedef std::function<parameter_use (const region &, size_t)> region_uses;

/* May a caller of SOURCE read afterwards the data that its parameter INDEX
   leads to?  USE_BY tells of this region and of others.  */
alias_answer alias_is_live (const region &source, size_t index,
                            const region_uses &use_by);

/* The same after one CALL of a region.  The calls in HARMLESS are known not to
   need the old values behind those arguments.  */
typedef std::pair<gcall *, unsigned> call_argument;
alias_answer alias_is_live_after (gcall *call, unsigned index,
                                  const region_uses &use_by,
                                  const std::set<call_argument> &harmless);

/* Gives each reference whose old values a region's call may need, after the
   argument that points to it, if one does.  */
typedef std::function<void (tree, const reference &)> read_visitor;
typedef std::function<void (gcall *, const read_visitor &)> region_reads;

/* The address of an item of a data construct around CALL, or null.  If that
   item alone holds the device's copy of DATA, which lies behind ARGUMENT, then
   nothing reads the copy from CALL on.  */
tree alias_last_use_item (origin_tracer &, gcall *call, tree argument,
                          const reference &data, const region_reads &reads_of);

/* Whether STMT surely asks nothing of a device.  */
bool alias_stays_on_host (gimple *stmt, int depth = 0);

#endif
