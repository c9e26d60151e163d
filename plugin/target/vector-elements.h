/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Vectors as lists of scalars: what vectors.cc and packets.cc share.  */

#ifndef ACCPLUG_TARGET_VECTOR_ELEMENTS_H
#define ACCPLUG_TARGET_VECTOR_ELEMENTS_H

#include "gcc/compat.h"

typedef std::vector<tree> elements;

/* Builds the scalar statements that stand for one statement on vectors.  */
struct scalar_code
{
  /* The elements of OPERAND, a name or a constant.  A scalar has one.  */
  elements split (tree operand);
  /* The bits of SOURCE from bit FIRST on, as the elements of TYPE.  */
  elements reinterpret (const elements &source, tree type, unsigned first = 0);
  tree build (tree_code code, tree type, tree left, tree right = NULL_TREE);
  tree compare (tree_code code, tree left, tree right);
  tree choose (tree truth, tree yes, tree no);
  /* All the bits of TYPE if TRUTH holds, else none.  */
  tree mask (tree truth, tree type);
  /* The element of SOURCE that INDEX names, modulo their number.  */
  tree pick (const elements &source, tree index);
  /* Load or store elements, from OFFSET bytes into the memory PLACE.  */
  elements load (tree place, tree type, HOST_WIDE_INT offset = 0);
  void store (tree place, const elements &values, HOST_WIDE_INT offset = 0);
  /* Let the load or store that was built last run only if TRUTH holds.  A load
     gives OTHERWISE if it does not.  */
  void guard (tree truth, tree otherwise = NULL_TREE);
  /* Make the branches for that, once the statements are in cfun.  */
  void place_guards ();

  struct guarded
  {
    gimple *access;
    tree truth, otherwise;
  };
  std::vector<guarded> guards;
  std::map<tree, elements> names;
  gimple_seq sequence = NULL;
};

/* The type of TYPE's elements, and their number.  */
tree element_type (tree type);
unsigned element_count (tree type);
unsigned size_in_bits (tree type);
/* The integer type with the size of TYPE.  */
tree integer_like (tree type, bool is_unsigned = true);

/* If CALL is of an SSE or AVX instruction that is known, add its work to *CODE,
   set *RESULT and return true.  */
bool expand_packet_call (scalar_code *code, gcall *call, elements *result);

#endif
