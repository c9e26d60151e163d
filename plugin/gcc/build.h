/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Build GIMPLE from C.

   Types and values are trees.  An expression is evaluated where a statement
   uses it.  gcc/num.h adds arithmetic, and
   gcc/control.h branches and loops.  */

#ifndef ACCPLUG_GCC_BUILD_H
#define ACCPLUG_GCC_BUILD_H

#include "gcc/handles.h"

/* clang-format off */
#define OPERATIONS(X) \
  X (PLUS) X (MINUS) X (MULT) X (TRUNC_DIV) X (TRUNC_MOD) X (MIN) X (MAX) \
  X (NEGATE) X (ABS) X (ABSU) X (BIT_AND) X (BIT_IOR) X (BIT_XOR) X (LSHIFT) \
  X (RSHIFT) X (LT) X (GT) X (GE) X (EQ) X (NE) X (UNGE) X (ORDERED) \
  X (UNORDERED) X (COMPLEX) X (REALPART) X (IMAGPART) X (VIEW_CONVERT) \
  X (POINTER_PLUS)
#define BUILTINS(X) \
  X (MALLOC) X (FREE) X (STACK_SAVE) X (STACK_RESTORE) X (CLZL) \
  X (ATOMIC_THREAD_FENCE) X (ATOMIC_LOAD_8) X (ATOMIC_STORE_8) \
  X (ATOMIC_FETCH_ADD_4) X (ATOMIC_FETCH_ADD_8) \
  X (ATOMIC_FETCH_SUB_4) X (ATOMIC_FETCH_SUB_8)
/* clang-format on */

/* A list of values, which a null ends.  A null list is empty.  */
#define VALUES(...) ((const tree[]){ __VA_ARGS__, NULL })

/* To the end of the scope, statements go to the end of *SEQ, in FUNCTION.  */
#define EMIT_INTO(function, seq)                                               \
  __attribute__ ((cleanup (emit_back), unused)) int emitting_here              \
      = emit_into (function, seq)

#ifdef __cplusplus
extern "C"
{
#endif

/* GCC's own numbers: OP_PLUS for PLUS_EXPR, and so on.  */
#define DECLARE_OPERATION(name) extern const int OP_##name;
#define DECLARE_BUILTIN(name) extern const int BUILTIN_##name;
  OPERATIONS (DECLARE_OPERATION)
  BUILTINS (DECLARE_BUILTIN)

  enum common_type
  {
    COMMON_LONG,
    COMMON_WORD, /* Unsigned, of 64 bits.  */
    COMMON_SIZE,
    COMMON_INT,
    COMMON_UNSIGNED,
    COMMON_CHAR,
    COMMON_BYTE,
    COMMON_ADDRESS,
    COMMON_TRUTH,
    COMMON_VOID
  };

  enum sort
  {
    SORT_INTEGER,
    SORT_DISCRETE, /* A truth value, an enumeration or the like.  */
    SORT_POINTER,
    SORT_REAL,
    SORT_COMPLEX,
    SORT_RECORD,
    SORT_ARRAY,
    SORT_UNION,
    SORT_VOID,
    SORT_OTHER
  };

  /* Types.  */
  tree common_type (enum common_type which);
  tree unsigned_of_bits (int bits);
  tree unsigned_twin (tree type);
  tree array_of (tree type, int count);
  /* TYPE, aligned no more than the memory REF is.  */
  tree aligned_like (tree type, tree ref);
  /* TYPE without its qualifiers.  */
  tree main_type (tree type);
  /* The same, without what ties it to another function.  */
  tree plain_type (tree type);
  /* A value's type; or that of a type's parts, elements or pointee.  */
  tree type_of (tree value);
  enum sort sort_of (tree type);
  int64_t bytes_in (tree type); /* -1 if that is not fixed.  */
  tree type_size (tree type);
  int type_bits (tree type);
  bool type_is_unsigned (tree type);
  bool type_is_double (tree type);
  bool type_is_floating (tree type); /* Complex and vector types too.  */
  bool type_has_nans (tree type);
  bool types_agree (tree target, tree source);
  /* A real type's digits, and the power of two that it stays below.  */
  int real_digits (tree type);
  int real_range (tree type);
  /* The member of RECORD after FIELD, or with null the first; null at the end.
   */
  tree next_field (tree record, tree field);
  int64_t field_offset (tree field);

  /* Constants.  */
  tree constant_of (tree type, int64_t value);
  tree zero_of (tree type);
  tree power_of_two (tree type, int exponent);
  bool is_constant (tree value);
  /* Whether VALUE is an integer that constant_value can give.  */
  bool is_known (tree value);
  int64_t constant_value (tree value);

  /* Expressions.  RIGHT is null for an operation that has one operand.  */
  tree operation_of (int code, tree type, tree left, tree right);
  tree folded (int code, tree type, tree left, tree right);
  tree converted (tree type, tree value);
  /* TRUTH ? YES : NO, where both are evaluated.  */
  tree selection_of (tree type, tree truth, tree yes, tree no);
  /* The lvalue at ADDRESS, which may alias anything.  */
  tree memory_at (tree type, tree address);
  tree array_element (tree array, tree index);
  tree address_taken (tree lvalue);
  /* Whether the memory REF is a whole scalar, as aligned as it is long.  */
  bool is_natural (tree ref);

  /* Variables.  */
  tree new_variable (tree type);
  /* One in memory, that can stand for another function's OBJECT.  */
  tree variable_like (tree object);
  tree variable_bytes (tree variable);
  tree address_of_variable (tree variable);
  bool is_variable (tree value);
  bool is_ssa_name (tree value);

  /* Functions.  */
  tree add_parameter (new_function *function, tree type);
  /* Whether VALUE is a constant, or one of FUNCTION's own variables.  */
  bool is_usable_in (new_function *function, tree value);

  /* Statements.  */
  int emit_into (new_function *function, gimple_seq *seq);
  void emit_back (const int *unused);
  void emit (gimple *stmt);
  /* Move the statements of *SEQ here.  */
  void emit_sequence (gimple_seq *seq);
  /* EXPRESSION as a constant or a variable, which may be the one given.  */
  tree emit_value (tree expression);
  /* A new variable that starts as EXPRESSION.  */
  tree emit_copy (tree expression);
  void emit_assign (tree target, tree expression);
  /* Say that VARIABLE's value is needed no more.  */
  void emit_clobber (tree variable);
  void emit_return (tree value);
  /* Each converts its ARGUMENTS, and returns the result if there is one.  */
  tree emit_call_of (tree callee, const tree *arguments);
  tree emit_builtin (int code, const tree *arguments);
  tree emit_runtime (const char *name, tree result_type, const tree *arguments);
  /* Call "int NAME (void)" of the C library.  */
  void emit_library_call (const char *name);
  /* The PTX instruction TEXT.  Its operand 0, of RESULT_TYPE unless that is
     null, is returned; INPUTS follow.  */
  tree emit_instruction (const char *text, tree result_type, const tree *inputs,
                         bool is_volatile);
  /* The same, volatile, with the variables RESULTS for its first operands.  */
  void emit_instruction_into (const char *text, const tree *results,
                              const tree *inputs);
  /* A new array of words, set to VALUES.  */
  tree emit_word_array (const tree *values);

  tree new_label (void);
  void emit_label (tree label);
  void emit_goto (tree label);
  /* Whether VALUE is not zero.  */
  tree emit_truth (tree value);
  void emit_branch (tree truth, tree yes, tree no);
  /* TRUTH, a loop's test, with the promise that its iterations are
     independent.  */
  tree annotate_vector_loop (tree truth);

  /* A value's bits as 64-bit words, and back.  */
  unsigned word_count (tree type);
  void split_into_words (tree value, tree *words);
  tree join_words (tree type, const tree *words);

#ifdef __cplusplus
}
#endif

#ifndef __cplusplus
#define LONG_TYPE common_type (COMMON_LONG)
#define WORD_TYPE common_type (COMMON_WORD)
#define INT_TYPE common_type (COMMON_INT)
#define UNSIGNED_TYPE common_type (COMMON_UNSIGNED)
#define ADDRESS_TYPE common_type (COMMON_ADDRESS)
#define TRUTH_TYPE common_type (COMMON_TRUTH)
#define NULL_ADDRESS zero_of (ADDRESS_TYPE)
#endif

#endif
