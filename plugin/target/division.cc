/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Choose a GPU's instructions for divisions.  Each gives the exact quotient.

   A division is a short sequence, or for extreme operands a subroutine that
   takes three times as long.  The branch between them also keeps a thread from
   overlapping one division with the next.  */

#include "gcc/edit.h"
#include "target/division.h"
#include "gcc/options.h"

/* Zero counts as extreme, and simulations divide it all over their quiet
   regions.  The way round costs four instructions, which only a kernel that
   waits for memory has to spare.

   2^-500 over any divisor but zero or a NaN is finite, so zero times that
   quotient has the right sign, and is a NaN just where it should be.  An
   operand that was cast from a word may come in an integer register.  */
static const char division[]
    = "{ .reg .pred %%zero; .reg .f64 %%top, %%bottom, %%part;\n\t"
      "mov.b64 %%top, %1;\n\t"
      "mov.b64 %%bottom, %2;\n\t"
      "setp.eq.f64 %%zero, %%top, 0d0000000000000000;\n\t"
      "selp.f64 %%part, 0d20b0000000000000, %%top, %%zero;\n\t"
      "div.rn.f64 %%part, %%part, %%bottom;\n\t"
      "@%%zero mul.rn.f64 %%part, %%part, %%top;\n\t"
      "mov.b64 %0, %%part; }";

/* 1 / sqrtf with both roundings, and no branch.  One step of Newton's rounds
   each estimate correctly, once a tiny operand is scaled up.  Zero and infinity
   make those steps a NaN, and the first estimate is then exact.  */
static const char inverse_root[]
    = "{ .reg .pred %%tiny, %%special;\n\t"
      ".reg .f32 %%square, %%guess, %%root, %%half, %%error, %%inverse;\n\t"
      "mov.b32 %%square, %1;\n\t"
      "setp.lt.f32 %%tiny, %%square, 0f0d800000;\n\t"
      "@%%tiny mul.rn.f32 %%square, %%square, 0f5f800000;\n\t"
      "rsqrt.approx.ftz.f32 %%guess, %%square;\n\t"
      "mul.rn.f32 %%root, %%square, %%guess;\n\t"
      "mul.rn.f32 %%half, %%guess, 0f3f000000;\n\t"
      "neg.f32 %%error, %%root;\n\t"
      "fma.rn.f32 %%error, %%error, %%root, %%square;\n\t"
      "fma.rn.f32 %%root, %%error, %%half, %%root;\n\t"
      "rcp.approx.ftz.f32 %%inverse, %%root;\n\t"
      "neg.f32 %%error, %%root;\n\t"
      "fma.rn.f32 %%error, %%error, %%inverse, 0f3f800000;\n\t"
      "fma.rn.f32 %%inverse, %%inverse, %%error, %%inverse;\n\t"
      "setp.nan.f32 %%special, %%root, %%root;\n\t"
      "selp.f32 %%inverse, %%guess, %%inverse, %%special;\n\t"
      "@%%tiny mul.rn.f32 %%inverse, %%inverse, 0f4f800000;\n\t"
      "mov.b32 %0, %%inverse; }";

static const char float_reciprocal[] = "{ .reg .f32 %%bottom;\n\t"
                                       "mov.b32 %%bottom, %1;\n\t"
                                       "rcp.rn.f32 %0, %%bottom; }";
static const char double_reciprocal[] = "{ .reg .f64 %%bottom;\n\t"
                                        "mov.b64 %%bottom, %1;\n\t"
                                        "rcp.rn.f64 %0, %%bottom; }";

/* What VALUE is the square root of, or null.  */
static tree
radicand_of (tree value)
{
  gimple *source
      = TREE_CODE (value) == SSA_NAME ? SSA_NAME_DEF_STMT (value) : NULL;
  return source && is_gimple_call (source)
                 && (gimple_call_combined_fn (source) == CFN_BUILT_IN_SQRTF
                     || gimple_call_combined_fn (source) == CFN_SQRT)
             ? gimple_call_arg (source, 0)
             : NULL_TREE;
}

/* Add better code for the division STMT to *SEQUENCE, and return its value; or
   null if GCC's own will do.  */
static tree
quotient_for (gimple *stmt, gimple_seq *sequence)
{
  tree type = TREE_TYPE (gimple_assign_lhs (stmt));
  tree top = gimple_assign_rhs1 (stmt), bottom = gimple_assign_rhs2 (stmt);
  bool is_double = TYPE_MODE (type) == DFmode;
  if (!is_double && TYPE_MODE (type) != SFmode)
    return NULL_TREE;
  if (real_onep (top) && radicand_of (bottom) && !is_double
      && !flag_unsafe_math_optimizations && optimisation_enabled ("roots"))
    return append_ptx (sequence, type, inverse_root, { radicand_of (bottom) });
  if (real_onep (top))
    return append_ptx (sequence, type,
                       is_double ? double_reciprocal : float_reciprocal,
                       { bottom });
  /* GCC does better yet where it may multiply by a reciprocal.  */
  if (is_double && TREE_CODE (top) == SSA_NAME && !flag_reciprocal_math
      && lookup_attribute (STREAMING_ATTRIBUTE, DECL_ATTRIBUTES (cfun->decl))
      && optimisation_enabled ("zeros"))
    return append_ptx (sequence, type, division, { top, bottom });
  return NULL_TREE;
}

void
choose_divisions ()
{
  basic_block block;
  FOR_EACH_BB_FN (block, cfun)
    for (auto at = gsi_start_bb (block); !gsi_end_p (at); gsi_next (&at))
      {
        gimple *stmt = gsi_stmt (at);
        gimple_seq sequence = NULL;
        tree quotient = is_gimple_assign (stmt)
                                && gimple_assign_rhs_code (stmt) == RDIV_EXPR
                            ? quotient_for (stmt, &sequence)
                            : NULL_TREE;
        if (!quotient)
          continue;
        gimple_seq_set_location (sequence, gimple_location (stmt));
        gsi_insert_seq_before (&at, sequence, GSI_SAME_STMT);
        gimple_assign_set_rhs_from_tree (&at, quotient);
        update_stmt (gsi_stmt (at));
      }
}
