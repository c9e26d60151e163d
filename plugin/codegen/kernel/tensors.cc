/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Add up a staged product of doubles on the tensor cores.

   One instruction takes four iterations for two by two of each thread's sums,
   in order and each with one rounding, as fused multiply-adds would.  A warp
   has to be four threads wide and eight high, and each thread supplies the
   factors of one of the four iterations.  */

#include "gcc/optimize.h"
#include "codegen/kernel/tensors.h"
#include "codegen/kernel/kernel.h"
#include "common/ptx-text/specialise.h"

/* The older card has half of the newer one's instruction.  */
/* clang-format off */
static const char product_text[]
    = PTX_ONLY_FOR (90, "mma.sync.aligned.m16n8k4.row.col.f64.f64.f64.f64 "
                        "{%0, %1, %2, %3}, {%4, %5}, {%6}, {%7, %8, %9, %10};")
      PTX_ONLY_FOR (80, "mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 "
                        "{%0, %1}, {%4}, {%6}, {%7, %8};")
      PTX_ONLY_FOR (80, "mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 "
                        "{%2, %3}, {%5}, {%6}, {%9, %10};");
static const char query_text[]
    = "mov.u32 %0, 0;\n"
      PTX_ONLY_FOR (80, "mov.u32 %0, 1;")
      PTX_ONLY_FOR (90, "mov.u32 %0, 1;");
/* clang-format on */

static gassign *
assignment_of (tree value)
{
  return TREE_CODE (value) == SSA_NAME
             ? dyn_cast<gassign *> (SSA_NAME_DEF_STMT (value))
             : NULL;
}

static int
load_of (region_model &model, tree value)
{
  gassign *stmt = assignment_of (value);
  return stmt && gimple_assign_load_p (stmt)
             ? model.find_access (stmt, gimple_assign_rhs1 (stmt))
             : -1;
}

/* A bit for each of the band's two loops that moves VALUE; both unless it is
   arithmetic on staged values and on those that the nest does not change.  */
static unsigned
sides_of (region_model &model, const kernel_plan &plan, tree value, int depth)
{
  if (!model.varies_in (value, plan.top))
    return 0;
  int access = load_of (model, value);
  if (access >= 0 && plan.accesses[access].kind == ACCESS_STAGED)
    return plan.accesses[access].partner == plan.loops[plan.top].band.loops[0]
               ? 1
               : 2;
  gassign *stmt = assignment_of (value);
  if (!stmt || !depth || gimple_assign_single_p (stmt)
      || gimple_num_ops (stmt) > 3 || !SCALAR_FLOAT_TYPE_P (TREE_TYPE (value)))
    return 3;
  unsigned sides = 0;
  for (unsigned index = 1; index < gimple_num_ops (stmt); index++)
    sides |= sides_of (model, plan, gimple_op (stmt, index), depth - 1);
  return sides;
}

/* The one value other than inductions that LOOP leaves for its next iteration,
   or null.  *SUM gets the PHI that takes it, unless it is stored.  */
static tree
only_update (region_model &model, const kernel_plan &plan, int index, tree *sum)
{
  const region_loop &loop = model.loops[index];
  std::set<gimple *> inductions;
  bool is_plain = loop.top_tested;
  for (int inner = index;
       inner < (int)model.loops.size () && model.encloses (index, inner);
       inner++)
    {
      is_plain &= inner == index || plan.loops[inner].in_band;
      for (const induction &each : model.loops[inner].inductions)
        inductions.insert (each.phi);
    }
  std::vector<tree> updates;
  for (basic_block block : loop.blocks)
    {
      edge exit = model.loops[model.home (block)].exit;
      is_plain &= single_succ_p (block) || (exit && exit->src == block);
      for_each_phi (block, [&] (gphi *phi) {
        if (inductions.count (phi) || gimple_phi_num_args (phi) == 1)
          return;
        is_plain &= block == loop.gcc->header;
        *sum = gimple_phi_result (phi);
        if (is_plain)
          updates.push_back (
              PHI_ARG_DEF_FROM_EDGE (phi, loop_latch_edge (loop.gcc)));
      });
      for_each_stmt (block, [&] (gimple *stmt) {
        if (!has_effect (stmt))
          return;
        is_plain
            &= gimple_assign_single_p (stmt)
               && plan.loops[index].element_count == 1
               && model.accesses[plan.loops[index].elements[0]].stmt == stmt;
        if (is_plain)
          updates.push_back (gimple_assign_rhs1 (stmt));
      });
    }
  return is_plain && updates.size () == 1 ? updates[0] : NULL_TREE;
}

tensor_product
find_tensor_product (region_model &model, const kernel_plan &plan)
{
  tensor_product found;
  int loop = (int)model.loops.size () - 1;
  while (loop > 0 && !plan.loops[loop].chunk)
    loop--;
  if (!loop || !plan.may_use_tensors || !device_contracts ()
      || flag_fp_contract_mode != FP_CONTRACT_FAST)
    return {};
  tree updated = only_update (model, plan, loop, &found.sum);
  gassign *update = updated ? assignment_of (updated) : NULL;
  if (!update || TYPE_MODE (TREE_TYPE (updated)) != DFmode)
    return {};
  found.subtracts = gimple_assign_rhs_code (update) == MINUS_EXPR;
  if (!found.subtracts && gimple_assign_rhs_code (update) != PLUS_EXPR)
    return {};

  auto is_sum = [&] (tree value) {
    int access = load_of (model, value);
    if (found.sum || access < 0)
      return value == found.sum;
    const model_access *all = model.abstract->accesses;
    const model_access &kept = all[plan.loops[loop].elements[0]];
    return all[access].base == kept.base && all[access].offset == kept.offset
           && model.encloses (loop, all[access].loop);
  };
  tree old = gimple_assign_rhs1 (update), term = gimple_assign_rhs2 (update);
  if (!found.subtracts && !is_sum (old))
    std::swap (old, term);
  gassign *product = assignment_of (term);
  if (!is_sum (old) || !product
      || gimple_assign_rhs_code (product) != MULT_EXPR)
    return {};
  for (tree factor :
       { gimple_assign_rhs1 (product), gimple_assign_rhs2 (product) })
    {
      unsigned sides = sides_of (model, plan, factor, TENSOR_DEPTH);
      if (sides == 1 || sides == 2)
        found.factors[sides - 1] = factor;
    }
  found.loop = found.factors[0] && found.factors[1] ? loop : 0;
  return found;
}

/* FACTOR, with each staged value read BYTES on from where its stage is.  */
tree
kernel::tensor_factor (tree factor, const std::function<num (stage &)> &bytes)
{
  if (!model.varies_in (factor, plan.top))
    return emit_value (value (factor));
  for (stage &each : stages)
    if (each.access == load_of (model, factor))
      return emit_value (
          memory_at (each.type, offset_by (each.reading, bytes (each))));
  gassign *stmt = assignment_of (factor);
  tree type = plain_type (TREE_TYPE (factor));
  tree first = tensor_factor (gimple_assign_rhs1 (stmt), bytes);
  return emit_value (
      gimple_num_ops (stmt) == 2
          ? build1 (gimple_assign_rhs_code (stmt), type, first)
          : build2 (gimple_assign_rhs_code (stmt), type, first,
                    tensor_factor (gimple_assign_rhs2 (stmt), bytes)));
}

/* The TENSOR_DEPTH iterations from FIRST on, in a round.  */
void
kernel::multiply_tensors (int first)
{
  const int *sides = plan.loops[plan.top].band.loops;
  std::vector<tree> factors[2];
  for (int side = 0; side < 2; side++)
    for (int step = 0; step < plan.loops[sides[side]].jam; step += side ? 1 : 2)
      factors[side].push_back (
          tensor_factor (product.factors[side], [&] (stage &each) {
            return num (first * each.pitch)
                   + slot_of (each, step * plan.loops[sides[side]].jam_stride);
          }));
  for (tree &factor : factors[0])
    if (product.subtracts)
      factor = emit_value (build1 (NEGATE_EXPR, TREE_TYPE (factor), factor));

  for (unsigned row = 0; row < factors[1].size (); row += 2)
    for (unsigned pair = 0; pair < factors[0].size (); pair++)
      {
        std::vector<tree> sums, results;
        for (unsigned corner = 0; corner < 4; corner++)
          {
            copy = (2 * pair + corner % 2) << positions[sides[0]].shift
                   | (row + corner / 2) << positions[sides[1]].shift;
            sums.push_back (
                product.sum
                    ? variable (product.sum)
                    : element_variable (plan.loops[product.loop].elements[0],
                                        product.loop));
            results.push_back (new_variable (TREE_TYPE (sums.back ())));
          }
        std::vector<tree> inputs
            = { factors[1][row], factors[1][row + 1], factors[0][pair] };
        inputs.insert (inputs.end (), sums.begin (), sums.end ());
        emit (build_ptx_for (product_text, results, inputs, true));
        for (unsigned corner = 0; corner < 4; corner++)
          emit_assign (sums[corner], results[corner]);
      }
  copy = 0;
}

/* Whether the GPU that runs this has the instruction.  */
num
kernel::has_tensor_cores ()
{
  return team.target == ACCPLUG_TARGET_NVPTX && product.loop
             ? num (emit_ptx (query_text, unsigned_type_node, {}, false))
             : num (0);
}

/* Run whole rounds of the staged loop, up to the iteration END.  */
void
kernel::run_tensor_rounds (num end)
{
  const int *sides = plan.loops[plan.top].band.loops;
  int round = MIN (plan.loops[product.loop].chunk, +TENSOR_SIDE);
  num done = counter (product.loop);
  num depth = hold (team.thread (0) & num (TENSOR_DEPTH - 1));
  /* A thread's row in the warp says whose column it supplies.  */
  num row = team.thread (1) & num (7);
  num column = hold (team.thread (0) - depth + (row >> num (1))
                     + (row & num (1)) * num (plan.loops[sides[0]].jam_stride));
  emit_while ([&] { return less (done + num (round - 1), end); },
              [&] {
                team.keep_rolled ();
                for (stage &each : stages)
                  if (plan.accesses[each.access].partner == sides[1])
                    start_reading (each, round, depth * num (each.pitch),
                                   plan.loops[sides[1]].jam);
                  else
                    start_reading (each, round,
                                   depth * num (each.pitch)
                                       + slot_of (each, column)
                                       - slot_of (each, team.thread (0)),
                                   1);
                for (int first = 0; first < round; first += TENSOR_DEPTH)
                  multiply_tensors (first);
                emit_assign (done, done + num (round));
              });
}
