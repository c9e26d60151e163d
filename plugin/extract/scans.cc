/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Find the loops that can run in parallel, so long as values pass through their
   iterations in order: running sums, compaction, and searches that leave at
   their first match.

   Each value must be updated by an associative operator, from terms that depend
   on no such value.  The statements that compute those terms, and the tests
   that leave the loop, are its slice.  */

#include "extract/reductions.h"

namespace
{

class slicer
{
public:
  slicer (region_model &model, int loop)
      : model (model), loop (model.loops[loop]), index (loop)
  {
  }
  void add_value (tree value);
  void add_exits ();

  std::set<gimple *> slice;
  bool is_pure = true; /* It can run by itself, and more than once.  */

private:
  void add (gimple *stmt);

  region_model &model;
  const region_loop &loop;
  int index;
};

}

void
slicer::add_value (tree value)
{
  if (TREE_CODE (value) != SSA_NAME || !model.defined_in (value, index)
      || model.varying_depth (value) == INVARIANT)
    return;
  gimple *stmt = SSA_NAME_DEF_STMT (value);
  if (stmt->bb != loop.gcc->header || !is_a<gphi *> (stmt))
    add (stmt);
}

static bool
is_index_test (const region_loop &loop, basic_block block)
{
  return block == (loop.exit ? loop.exit : loop.bounding_exit)->src;
}

void
slicer::add (gimple *stmt)
{
  if (!slice.insert (stmt).second)
    return;
  is_pure &= is_a<gphi *> (stmt) || is_ctrl_stmt (stmt)
             || marker_of (stmt) == MARKER_LOOP
             || !(has_effect (stmt) || calls_unknown_code (stmt));
  ssa_op_iter at;
  use_operand_p use;
  FOR_EACH_PHI_OR_STMT_USE (use, stmt, at, SSA_OP_USE)
  add_value (USE_FROM_PTR (use));

  int place = model.position (stmt->bb);
  for (basic_block branch : loop.blocks)
    if (model.position (branch) < place && EDGE_COUNT (branch->succs) > 1
        && !model.is_dead_end (branch) && !is_index_test (loop, branch)
        && place < model.position (model.join (branch)) + is_a<gphi *> (stmt))
      add (last_stmt_of (branch));
}

/* The tests that end the loop early, an inner loop, or the program.  */
void
slicer::add_exits ()
{
  for (basic_block block : loop.blocks)
    if (!model.is_dead_end (block) && !is_index_test (loop, block))
      for (edge out : block->succs)
        {
          is_pure &= !(out->flags & EDGE_IRREDUCIBLE_LOOP);
          if (model.is_dead_end (out->dest)
              || !model.encloses (model.home (block), model.home (out->dest)))
            add (last_stmt_of (block));
        }
}

/* Whether the iterations after a search's match may run SLICE too, provided
   that its loads are within their arrays.  */
static bool
may_run_in_vain (const region_model &model, int loop,
                 const std::set<gimple *> &slice)
{
  return std::all_of (slice.begin (), slice.end (), [&] (gimple *stmt) {
    return model.home (stmt->bb) == loop
           && !(is_gimple_assign (stmt)
                && is_integer_division (gimple_assign_rhs_code (stmt))
                && !CONSTANT_CLASS_P (gimple_assign_rhs2 (stmt)))
           && !(is_gimple_call (stmt) && gimple_call_fndecl (stmt)
                && !fndecl_built_in_p (gimple_call_fndecl (stmt))
                && !marker_of (stmt) && !gimple_vuse (stmt));
  });
}

void
region_model::find_scans (int index)
{
  region_loop &loop = loops[index];
  std::vector<gphi *> phis;
  for_each_phi (loop.gcc->header, [&] (gphi *phi) {
    if (std::none_of (loop.inductions.begin (), loop.inductions.end (),
                      [&] (const induction &each) { return each.phi == phi; }))
      phis.push_back (phi);
  });
  slicer terms (*this, index);
  terms.add_exits ();
  for (gphi *phi : phis)
    terms.add_value (PHI_ARG_DEF_FROM_EDGE (phi, loop_latch_edge (loop.gcc)));
  if (!terms.is_pure
      || (loop.bound && !may_run_in_vain (*this, index, terms.slice)))
    return;

  std::vector<carried> scans;
  for (gphi *phi : phis)
    {
      reduction_matcher matcher (*this, index, phi, &terms.slice);
      if (VECTOR_TYPE_P (TREE_TYPE (matcher.name)) || !matcher.match ())
        return;
      /* A logical operator would turn a first value such as 5 into 1 before its
         time.  */
      if (matcher.op >= REDUCE_AND
          && TREE_CODE (TREE_TYPE (matcher.name)) != BOOLEAN_TYPE)
        return;
      scans.push_back (matcher);
    }
  loop.scans = scans;
  loop.slice = terms.slice;
  facts[index].is_ordered = true;
}

/* Whether each iteration of LOOP's only child can take up the scans where the
   one before left them, as if the two loops were one.  */
static bool
scans_pass_through (region_model &model, int index)
{
  const region_loop &loop = model.loops[index];
  std::set<tree> webs;
  bool holds = true;
  for (const carried &scan : loop.scans)
    {
      holds &= scan.op && !scan.is_reset;
      webs.insert (scan.web.begin (), scan.web.end ());
      for (tree name : scan.web)
        {
          gimple *stmt = SSA_NAME_DEF_STMT (name);
          holds &= model.home (stmt->bb) != index || is_a<gphi *> (stmt);
          for_each_use (name, [&] (gimple *user) {
            holds &= model.home (user->bb) != index || is_a<gphi *> (user);
          });
        }
    }
  const region_loop &child = model.loops[index + 1];
  for_each_phi (child.gcc->header, [&] (gphi *phi) {
    holds &= webs.count (gimple_phi_result (phi))
             || std::any_of (
                 child.inductions.begin (), child.inductions.end (),
                 [&] (const induction &each) { return each.phi == phi; });
  });
  return holds;
}

/* Tell the scheduler of the ordered LOOP.  */
void
region_model::note_scans (int index)
{
  const region_loop &loop = loops[index];
  loop_facts &known = facts[index];
  known.passes_scans = known.is_tight && scans_pass_through (*this, index);
  known.carried_bytes = 0;
  for (const carried &scan : loop.scans)
    {
      tree type = TREE_TYPE (scan.name);
      known.carried_bytes += (int)int_size_in_bytes (type);
      known.is_chained |= scan.op == REDUCE_MULTIPLY && !is_commutative (scan);
    }
  for (size_t access = 0; access < accesses.size (); access++)
    access_notes[access].is_term
        |= loop.slice.count (accesses[access].stmt) != 0;
}

static const HOST_WIDE_INT UNKNOWN_GROWTH = -1;

/* What STMT adds to *SOURCE, a name of WEB, if that is a constant.  */
static HOST_WIDE_INT
increment_of (gimple *stmt, const std::set<tree> &web, tree *source)
{
  if (!is_gimple_assign (stmt) || !web.count (gimple_assign_rhs1 (stmt)))
    return UNKNOWN_GROWTH;
  *source = gimple_assign_rhs1 (stmt);
  tree step = gimple_assign_rhs2 (stmt);
  tree_code code = gimple_assign_rhs_code (stmt);
  if (!step)
    return 0;
  return (code == PLUS_EXPR || code == POINTER_PLUS_EXPR)
                 && TREE_CODE (step) == INTEGER_CST
                 && compare_tree_int (step, SHRT_MAX) < 0
             ? MAX (tree_to_shwi (step), UNKNOWN_GROWTH)
             : UNKNOWN_GROWTH;
}

/* Whether SCAN never falls.  A narrow one could wrap.  */
static bool
is_rising (const carried &scan)
{
  tree source, type = TREE_TYPE (scan.name);
  return scan.op == REDUCE_ADD && !scan.is_reset
         && (INTEGRAL_TYPE_P (type) || POINTER_TYPE_P (type))
         && TYPE_PRECISION (type) >= 32
         && std::all_of (scan.web.begin (), scan.web.end (), [&] (tree name) {
              gimple *stmt = SSA_NAME_DEF_STMT (name);
              return is_a<gphi *> (stmt)
                     || increment_of (stmt, scan.web, &source) >= 0;
            });
}

/* Whether FROM leads to TO within one iteration of their loop.  */
static bool
leads_to (const region_model &model, basic_block from, basic_block to)
{
  std::set<basic_block> reached = { from };
  for (basic_block block : model.loops[model.home (from)].blocks)
    if (reached.count (block))
      for (edge out : block->succs)
        if (model.position (out->dest) > model.position (block))
          reached.insert (out->dest);
  return reached.count (to);
}

/* The least by which NAME exceeds START, on the paths through BLOCK.  */
static HOST_WIDE_INT
growth (const region_model &model, const carried &scan, tree name, tree start,
        basic_block block)
{
  if (name == start)
    return 0;
  gimple *stmt = SSA_NAME_DEF_STMT (name);
  if (!is_a<gphi *> (stmt))
    {
      tree source;
      HOST_WIDE_INT step = increment_of (stmt, scan.web, &source);
      HOST_WIDE_INT before = growth (model, scan, source, start, block);
      return before < 0 ? before : before + step;
    }
  if (model.headed_by (stmt->bb)
      || model.position (stmt->bb) <= model.position (block))
    return dominated_by_p (CDI_DOMINATORS, stmt->bb,
                           SSA_NAME_DEF_STMT (start)->bb)
               ? 0
               : UNKNOWN_GROWTH;
  HOST_WIDE_INT least = SHRT_MAX;
  for (edge in : stmt->bb->preds)
    if (leads_to (model, block, in->src))
      least = std::min (
          least,
          growth (model, scan, PHI_ARG_DEF_FROM_EDGE (stmt, in), start, block));
  return least;
}

int
region_model::advance_of (tree phi, gimple *stmt, int *outermost) const
{
  int own = home (stmt->bb);
  HOST_WIDE_INT least = 0;
  for (int loop = own; loop > 0; loop = loops[loop].parent)
    {
      auto scan = std::find_if (
          loops[loop].scans.begin (), loops[loop].scans.end (),
          [&] (const carried &each) { return each.web.count (phi); });
      if (scan == loops[loop].scans.end () || !is_rising (*scan)
          || scan->name != (loop == own ? phi : scan->name))
        break;
      if (loop == own)
        least
            = growth (*this, *scan,
                      PHI_ARG_DEF_FROM_EDGE (SSA_NAME_DEF_STMT (phi),
                                             loop_latch_edge (loops[loop].gcc)),
                      phi, stmt->bb);
      *outermost = loop;
    }
  return (int)MAX (least, 0);
}
