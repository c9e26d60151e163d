/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Write out the procedures of ieee_arithmetic and ieee_exceptions that gfortran
   leaves to its library.

   A GPU always rounds to nearest, underflows gradually, and neither records an
   exception nor halts.  The inquiries say so.  Calls that would change that, or
   read a flag, stay as they are, and so have no device code.  */

#include "target/ieee.h"
#include "gcc/descriptor.h"
#include "gcc/edit.h"
#include "gcc/words.h"

#include <fnmatch.h>

/* The values inside gfortran's ieee_class_type.  Zero, subnormal, normal and
   infinite follow one another outwards from the two zeros.  */
enum
{
  SIGNALLING_NAN = 1,
  QUIET_NAN = 2,
  NEGATIVE_ZERO = 6,
  POSITIVE_ZERO = 7,
  /* And inside its ieee_round_type.  */
  TO_NEAREST = 2
};

/* Whether CALLEE is the modules' procedure whose name, less "ieee_", matches
   PATTERN.  */
static bool
is (tree callee, const std::string &pattern)
{
  return startswith (symbol_name (callee), "__ieee_")
         && fnmatch (("__ieee_@(arithmetic|exceptions)_MOD_ieee_" + pattern)
                         .c_str (),
                     symbol_name (callee), FNM_EXTMATCH)
                == 0;
}

bool
uses_ieee_state (tree callee)
{
  return is (callee, "@([gs]et_|support_@(flag|halting|rounding|underflow))*");
}

namespace
{
struct expansion
{
  tree
  build (tree_code code, tree left, tree right)
  {
    return gimple_build (&sequence, code,
                         TREE_CODE_CLASS (code) == tcc_comparison
                             ? boolean_type_node
                             : TREE_TYPE (left),
                         left, right);
  }
  tree
  choose (tree truth, tree yes, tree no)
  {
    return gimple_build (&sequence, COND_EXPR, TREE_TYPE (yes), truth, yes, no);
  }
  /* What lies OFFSET bytes into the argument INDEX, as a word.  */
  tree
  load (unsigned index, tree type = unsigned_type_node, unsigned offset = 0)
  {
    return gimple_convert (
        &sequence, uint64_type_node,
        append_load (&sequence, type, gimple_call_arg (call, index), offset));
  }
  void store (tree place, int value);
  tree classify (int kind);
  tree value_of_class ();
  tree optional (unsigned index, int usual);
  tree selected_kind ();
  bool expand (bool is_on_gpu);
  bool expand_state ();

  gcall *call;
  gimple_seq sequence = NULL;
  tree result = NULL_TREE;
};
}

/* Set the start of PLACE, a logical or a record of one integer.  */
void
expansion::store (tree place, int value)
{
  gimple_seq_add_stmt (
      &sequence,
      gimple_build_assign (
          fold_build2 (MEM_REF, integer_type_node, place, null_pointer_node),
          build_int_cst (integer_type_node, value)));
}

/* By its bits, which no option lets GCC assume anything of.  */
tree
expansion::classify (int kind)
{
  /* The sign, the exponent and the fraction's start; and the rest.  */
  tree top, rest = word (0);
  if (kind == 4)
    top = build (LSHIFT_EXPR, load (0), word (32));
  else if (kind == 8)
    top = load (0, uint64_type_node);
  else if (kind == 10)
    {
      rest = build (LSHIFT_EXPR, load (0, uint64_type_node), word (1));
      top = build (LSHIFT_EXPR, load (0, uint16_type_node, 8), word (48));
      top = build (BIT_IOR_EXPR, top, build (RSHIFT_EXPR, rest, word (16)));
    }
  else
    {
      rest = load (0, uint64_type_node);
      top = load (0, uint64_type_node, 8);
    }
  HOST_WIDE_INT least_normal = HOST_WIDE_INT_1 << (63
                                                   - (kind == 4   ? 8
                                                      : kind == 8 ? 11
                                                                  : 15));
  HOST_WIDE_INT infinity = HOST_WIDE_INT_MAX & -least_normal;
  tree size = build (BIT_AND_EXPR, top, word (HOST_WIDE_INT_MAX));
  size = build (BIT_IOR_EXPR, size,
                choose (build (NE_EXPR, rest, word (0)), word (1), word (0)));

  tree steps = word (0);
  for (HOST_WIDE_INT limit : { HOST_WIDE_INT_1, least_normal, infinity })
    steps = build (
        PLUS_EXPR, steps,
        choose (build (GE_EXPR, size, word (limit)), word (1), word (0)));
  tree below = build (MINUS_EXPR, word (NEGATIVE_ZERO), steps);
  tree above = build (PLUS_EXPR, word (POSITIVE_ZERO), steps);
  tree number
      = choose (build (GT_EXPR, top, word (HOST_WIDE_INT_MAX)), below, above);
  tree nan = choose (build (GE_EXPR, size, word (infinity + least_normal / 2)),
                     word (QUIET_NAN), word (SIGNALLING_NAN));
  return choose (build (GT_EXPR, size, word (infinity)), nan, number);
}

/* The same values as the host's library gives.  */
tree
expansion::value_of_class ()
{
  tree type = gimple_call_return_type (call), wanted = load (1);
  machine_mode mode = TYPE_MODE (type);
  REAL_VALUE_TYPE sizes[4] = { dconst0 }, nan;
  real_ldexp (&sizes[1], &dconst1, REAL_MODE_FORMAT (mode)->emin - 2);
  real_from_integer (&sizes[2], mode, 42, SIGNED);
  real_inf (&sizes[3]);

  tree value = build_zero_cst (type);
  auto offer = [&] (int code, const REAL_VALUE_TYPE &number) {
    value = choose (build (EQ_EXPR, wanted, word (code)),
                    build_real (type, number), value);
  };
  for (int code : { SIGNALLING_NAN, QUIET_NAN })
    {
      real_nan (&nan, "", code == QUIET_NAN, mode);
      offer (code, nan);
    }
  for (int steps = 0; steps < 4; steps++)
    {
      offer (POSITIVE_ZERO + steps, sizes[steps]);
      offer (NEGATIVE_ZERO - steps, real_value_negate (&sizes[steps]));
    }
  return value;
}

/* The integer argument INDEX, or USUAL if it is absent.  */
tree
expansion::optional (unsigned index, int usual)
{
  tree given = gimple_convert (&sequence, ptr_type_node,
                               gimple_call_arg (call, index));
  tree place = choose (build (NE_EXPR, given, null_pointer_node), given,
                       constant_words ("accplug_usual", { word (usual) }));
  return append_load (&sequence, integer_type_node, place, 0);
}

/* A GPU's own library would not know the wide kinds.  */
tree
expansion::selected_kind ()
{
  static const struct
  {
    int kind, digits, range;
  } kinds[]
      = { { 16, 33, 4931 }, { 10, 18, 4931 }, { 8, 15, 307 }, { 4, 6, 37 } };
  auto number
      = [] (int value) { return build_int_cst (integer_type_node, value); };
  tree digits = optional (0, 0), range = optional (1, 0), kind = NULL_TREE;
  for (const auto &each : kinds)
    {
      if (each.kind == 10 && TYPE_PRECISION (long_double_type_node) == 128)
        continue;
      tree has_digits = build (LE_EXPR, digits, number (each.digits));
      tree has_range = build (LE_EXPR, range, number (each.range));
      if (!kind)
        {
          kind = choose (has_range, number (-1), number (-3));
          kind = choose (has_digits, number (-2), kind);
        }
      kind = choose (build (BIT_AND_EXPR, has_digits, has_range),
                     number (each.kind), kind);
    }
  return choose (build (LE_EXPR, optional (2, 2), number (2)), kind,
                 number (-5));
}

bool
expansion::expand_state ()
{
  tree callee = gimple_call_fndecl (call);
  if (is (callee, "support_rounding_*"))
    result = build (EQ_EXPR, load (0), word (TO_NEAREST));
  else if (is (callee, "support_*"))
    result = boolean_false_node;
  else if (is (callee, "get_rounding_mode"))
    store (gimple_call_arg (call, 0), TO_NEAREST);
  else if (is (callee, "get_underflow_mode"))
    store (gimple_call_arg (call, 0), true);
  else if (is (callee, "get_halting_mode"))
    store (gimple_call_arg (call, 1), false);
  else
    return false;
  return true;
}

bool
expansion::expand (bool is_on_gpu)
{
  tree callee = gimple_call_fndecl (call);
  if (uses_ieee_state (callee))
    return is_on_gpu && expand_state ();
  if (is (callee, "support_*"))
    result = boolean_true_node;
  else if (is (callee, "*_type_@(eq|ne)"))
    {
      tree left = load (0);
      result = build (is (callee, "*eq") ? EQ_EXPR : NE_EXPR, left, load (1));
    }
  else if (is (callee, "selected_real_kind")
           || strcmp (symbol_name (callee), "_gfortran_selected_real_kind2008")
                  == 0)
    result = selected_kind ();
  else if (is (callee, "value_+([0-9])"))
    result = value_of_class ();
  else if (is (callee, "class_+([0-9])"))
    {
      tree code = classify (atoi (strrchr (symbol_name (callee), '_') + 1));
      code = gimple_convert (&sequence, integer_type_node, code);
      if (tree record = gimple_call_lhs (call))
        gimple_seq_add_stmt (
            &sequence,
            gimple_build_assign (
                field_of (record, TYPE_FIELDS (TREE_TYPE (record))), code));
      gimple_call_set_lhs (call, NULL_TREE);
    }
  else
    return false;
  return true;
}

void
expand_ieee_calls (bool is_on_gpu)
{
  if (!lang_GNU_Fortran ())
    return;
  std::vector<gcall *> saves;
  bool has_state = false;
  for (gcall *call : calls_of_function ())
    if (tree callee = gimple_call_fndecl (call))
      {
        expansion code = { call };
        if (startswith (symbol_name (callee), "_gfortran_ieee_procedure_e"))
          saves.push_back (call);
        else if (code.expand (is_on_gpu))
          replace_call (call, code.sequence, code.result);
        else
          has_state |= uses_ieee_state (callee);
      }
  /* gfortran saves and restores the modes and flags around each procedure that
     uses the modules.  */
  if (is_on_gpu || !has_state)
    for (gcall *call : saves)
      replace_call (call, NULL, NULL_TREE);
}
