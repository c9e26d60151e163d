/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What C++ adds to gcc/build.h for building functions in GIMPLE.

   Statements go to the place that an "emitting" object has chosen.  Nothing
   here touches GCC's current function, which stays the region being read.  */

#ifndef ACCPLUG_GCC_EMIT_H
#define ACCPLUG_GCC_EMIT_H

#include "gcc/build.h"

class new_function
{
public:
  new_function (const std::string &name, location_t location, tree options);
  tree add_param (tree type);
  /* Hand it to GCC with BODY; symtab->process_new_functions compiles it.  */
  void finish (gimple_seq body);

  tree decl;
  tree locals = NULL_TREE;
  std::vector<tree> params;
};

/* Take the finished functions through GCC's early passes.  No garbage is
   collected, so the caller may hold trees that GCC does not know of.  */
void compile_new_functions ();

/* While it lives, statements go to the end of *SEQ, in FUNCTION.  */
class emitting
{
public:
  emitting (new_function &function, gimple_seq *seq);
  ~emitting ();
  emitting (const emitting &) = delete;
  emitting &operator= (const emitting &) = delete;

  new_function &function;
  gimple_seq *seq;
  location_t location;

private:
  emitting *outer;
};

/* A 64-bit signed expression; truth is 0 or 1.  It is evaluated where it is
   used, unless it is held.  */
struct num
{
  num (tree value);
  num (HOST_WIDE_INT value);
  num (int value) : num ((HOST_WIDE_INT)value) {}
  operator tree () const { return node; }
  bool is (HOST_WIDE_INT value) const;
  tree node;
};

num operator+ (num, num);
num operator- (num, num);
num operator* (num, num);
num operator/ (num, num);
num operator% (num, num);
num operator& (num, num);
num operator| (num, num);
num operator^ (num, num);
num operator>> (num, num);
num less (num, num);
num equal (num, num);
num minimum (num, num);
num maximum (num, num);
num divide_up (num, num);
/* Both YES and NO are evaluated.  */
tree choose (num test, tree yes, tree no);
tree offset_by (tree pointer, num bytes);

void emit_at (location_t location);
/* EXPRESSION as it is now.  */
num hold (num expression);
/* The lvalue at ADDRESS, which aliases what ALIAS_TYPE points to.  */
tree memory_at (tree type, tree address, tree alias_type);
/* Call CALLEE with VALUES as they are; a new variable takes the result.  */
gcall *emit_plain_call (tree callee, const std::vector<tree> &values);
/* Call CALLEE, converting ARGUMENTS; return its result, if any.  */
tree emit_call (tree callee, const std::vector<tree> &arguments);
tree emit_runtime_call (const char *name, const std::vector<tree> &arguments,
                        tree result_type = void_type_node);

void emit_if (num test, const std::function<void ()> &then,
              const std::function<void ()> &otherwise = nullptr);
void emit_while (const std::function<num ()> &test,
                 const std::function<void ()> &body);

/* A new array of words, set to those of VALUES that are not null.  */
tree word_array (const std::vector<tree> &values);

/* A value's bits as 64-bit words.  */
std::vector<tree> split_words (tree value);

#endif
