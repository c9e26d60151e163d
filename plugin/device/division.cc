/* Keep a zero dividend off the slow path of a GPU's division.

   A division of doubles is a short sequence, or for extreme operands a
   subroutine that takes three times as long.  Zero counts as extreme, and
   simulations divide it all over their quiet regions.  The way round costs four
   instructions, which only a kernel that waits for memory has to spare.  */

#include "device/edit.h"
#include "device/division.h"
#include "options.h"

/* 2^-500 over any divisor but zero or a NaN is finite, so zero times that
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

static bool
may_divide_zero (gimple *stmt)
{
  return is_gimple_assign (stmt) && gimple_assign_rhs_code (stmt) == RDIV_EXPR
         && TYPE_MODE (TREE_TYPE (gimple_assign_lhs (stmt))) == DFmode
         && TREE_CODE (gimple_assign_rhs1 (stmt)) == SSA_NAME;
}

void
guard_zero_dividends ()
{
  /* GCC does better yet where it may multiply by a reciprocal.  */
  if (!lookup_attribute (STREAMING_ATTRIBUTE, DECL_ATTRIBUTES (cfun->decl))
      || flag_reciprocal_math || !optimisation_enabled ("zeros"))
    return;
  basic_block block;
  FOR_EACH_BB_FN (block, cfun)
    for (auto at = gsi_start_bb (block); !gsi_end_p (at); gsi_next (&at))
      if (may_divide_zero (gsi_stmt (at)))
        {
          gimple *stmt = gsi_stmt (at);
          gimple_seq sequence = NULL;
          tree quotient = append_ptx (
              &sequence, TREE_TYPE (gimple_assign_lhs (stmt)), division,
              { gimple_assign_rhs1 (stmt), gimple_assign_rhs2 (stmt) });
          gimple_seq_set_location (sequence, gimple_location (stmt));
          gsi_insert_seq_before (&at, sequence, GSI_SAME_STMT);
          gimple_assign_set_rhs_from_tree (&at, quotient);
          update_stmt (gsi_stmt (at));
        }
}
