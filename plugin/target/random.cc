/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Give random_number values that no launch's shape and no device can change.

   In: regions in SSA form.  Out: each that draws takes a key, which its caller
   draws from gfortran's generator.  A statement runs once for each set of
   iteration numbers of the loops around it, so those and its own number are a
   counter that nothing else has.  They give a draw its value, and a callee its
   key.  No state is left that could tie one iteration to the next.

   A module's routine that draws gets a second symbol, which takes a key.  The
   module's file names that symbol, and so tells callers to pass one.  */

#include "target/random.h"
#include "gcc/descriptor.h"
#include "gcc/edit.h"
#include "gcc/keep.h"
#include "gcc/module-files.h"
#include "gcc/words.h"
#include "ir/region.h"
#include "ir/routine.h"
#include "target/needs.h"
#include "target/virtual.h"

#include <fnmatch.h>

bool
is_random_draw (const gcall *call)
{
  tree callee = gimple_call_fndecl (call);
  return callee
         && fnmatch ("_gfortran_?(a)random_r*", symbol_name (callee),
                     FNM_EXTMATCH)
                == 0;
}

static std::set<location_t> keyed_places;

bool
has_keyed_copy (const gimple *stmt)
{
  return is_gimple_call (stmt) && is_random_draw (as_a<const gcall *> (stmt))
         && keyed_places.count (LOCATION_LOCUS (gimple_location (stmt)));
}

/* The body of CALL's callee, unless that is a region, which has its own key. */
static cgraph_node *
followed_body (const gcall *call)
{
  tree callee = gimple_call_fndecl (call);
  return callee && !region_of_function (callee)
                 && routine_bound_function (callee) == callee
             ? visible_body (callee)
             : NULL;
}

static std::string
keyed_name (tree routine)
{
  return std::string (symbol_name (routine)) + "_KEYED";
}

static const char LINE_START[] = "\naccplug: ";

static std::string
line_in_module (tree routine)
{
  return LINE_START + keyed_name (routine) + "\n";
}

/* Whether CALL goes to another file's routine that draws.  */
static bool
draws_elsewhere (const gcall *call)
{
  static std::map<std::string, std::string> texts;
  tree callee = gimple_call_fndecl (call);
  if (!callee || visible_body (callee))
    return false;
  std::string name = module_of_symbol (symbol_name (callee));
  if (!name.empty () && !texts.count (name))
    {
      std::string &text = texts[name] = module_text (name);
      text.erase (0, text.find (LINE_START));
    }
  return texts[name].find (line_in_module (callee)) != std::string::npos;
}

static bool draws (cgraph_node *function);

static bool
may_dispatch_to_draw (gcall *call)
{
  /* Overrides make such calls in turn, and one search follows each once.  */
  static std::set<gcall *> seen;
  bool is_first = seen.empty (), found = false;
  if (!is_virtual_call (call) || !seen.insert (call).second)
    return false;
  for (tree function : overriders (call))
    found = found || draws (visible_body (function));
  if (is_first)
    seen.clear ();
  return found;
}

static bool
draws (cgraph_node *function)
{
  return reaches (
      function,
      [] (cgraph_edge *call) { return followed_body (call->call_stmt); },
      [] (cgraph_edge *call) {
        return is_random_draw (call->call_stmt)
               || draws_elsewhere (call->call_stmt)
               || may_dispatch_to_draw (call->call_stmt);
      });
}

/* Give FUNCTION a last parameter for its key.  */
static void
add_key_parameter (tree function)
{
  tree key = build_decl (DECL_SOURCE_LOCATION (function), PARM_DECL, NULL_TREE,
                         uint64_type_node);
  DECL_ARG_TYPE (key) = uint64_type_node;
  DECL_CONTEXT (key) = function;
  DECL_ARTIFICIAL (key) = DECL_IGNORED_P (key) = TREE_USED (key) = 1;
  DECL_ARGUMENTS (function) = chainon (DECL_ARGUMENTS (function), key);
  auto_vec<tree> types;
  for (tree each = DECL_ARGUMENTS (function); each; each = DECL_CHAIN (each))
    types.safe_push (TREE_TYPE (each));
  TREE_TYPE (function) = build_function_type_array (
      TREE_TYPE (TREE_TYPE (function)), (int)types.length (), types.address ());
}

/* Make CALL, in cfun, one of CALLEE with KEY too, which SEQUENCE computes.  */
static void
pass_key (gcall *call, tree callee, gimple_seq sequence, tree key)
{
  auto_vec<tree> arguments;
  for (unsigned index = 0; index < gimple_call_num_args (call); index++)
    arguments.safe_push (gimple_call_arg (call, index));
  arguments.safe_push (key);
  gcall *keyed = gimple_build_call_vec (callee, arguments);
  gimple_call_set_lhs (keyed, gimple_call_lhs (call));
  gimple_call_set_chain (keyed, gimple_call_chain (call));
  gimple_call_copy_flags (keyed, call);
  gimple_move_vops (keyed, call);
  gimple_seq_set_location (sequence, gimple_location (call));
  gimple_stmt_iterator at = gsi_for_stmt (call);
  gsi_insert_seq_before (&at, sequence, GSI_SAME_STMT);
  gsi_replace (&at, keyed, true);
}

/* The number of LOOP's iteration, from 0.  */
static tree
add_counter (class loop *loop)
{
  tree counter = make_ssa_name (long_integer_type_node),
       next = copy_ssa_name (counter);
  gphi *phi = create_phi_node (counter, loop->header);
  for (edge in : loop->header->preds)
    add_phi_arg (phi,
                 flow_bb_inside_loop_p (loop, in->src)
                     ? next
                     : build_zero_cst (TREE_TYPE (counter)),
                 in, UNKNOWN_LOCATION);
  gimple_stmt_iterator at = gsi_after_labels (loop->header);
  gsi_insert_before (&at,
                     gimple_build_assign (next, PLUS_EXPR, counter,
                                          build_one_cst (TREE_TYPE (counter))),
                     GSI_SAME_STMT);
  return counter;
}

namespace
{
/* Rewrites the draws of cfun, whose last parameter is its key.  */
class keyer
{
public:
  tree bits_at (gimple *stmt, gimple_seq *sequence);
  void replace_draw (gcall *call);

private:
  tree repeat (gcall *call, gimple_seq sequence, tree count);

  std::map<class loop *, tree> counters;
  int statement_count = 0;
};
}

/* Append the computation of 64 bits that only this run of STMT has.  */
tree
keyer::bits_at (gimple *stmt, gimple_seq *sequence)
{
  std::vector<tree> numbers;
  for (class loop *loop = stmt->bb->loop_father; loop_outer (loop);
       loop = loop_outer (loop))
    {
      if (!counters.count (loop))
        counters[loop] = add_counter (loop);
      numbers.insert (
          numbers.begin (),
          gimple_convert (sequence, uint64_type_node, counters[loop]));
    }
  if (numbers.empty ())
    numbers.push_back (word (0));
  tree bits = get_or_create_ssa_default_def (
      cfun, tree_last (DECL_ARGUMENTS (cfun->decl)));
  statement_count++;
  for (tree number : numbers)
    {
      bits = append_call (sequence, "accplug_random", uint64_type_node,
                          { bits, number, word (statement_count) });
      TREE_READONLY (gimple_call_fndecl (SSA_NAME_DEF_STMT (bits))) = 1;
    }
  return bits;
}

/* Put CALL in a new loop of COUNT iterations, which SEQUENCE computes, and
   return its counter.  */
tree
keyer::repeat (gcall *call, gimple_seq sequence, tree count)
{
  gimple *before = gimple_build_nop ();
  gimple_seq_add_stmt (&sequence, before);
  gimple_seq_set_location (sequence, gimple_location (call));
  gimple_stmt_iterator at = gsi_for_stmt (call);
  gsi_insert_seq_before (&at, sequence, GSI_SAME_STMT);
  basic_block header = split_edge (split_block (call->bb, before));
  edge enter = single_succ_edge (header), back = split_block (call->bb, call);
  edge leave = make_edge (header, back->dest, EDGE_FALSE_VALUE);
  redirect_edge_succ (back, header);
  enter->flags = EDGE_TRUE_VALUE;
  enter->probability = profile_probability::likely ();
  leave->probability = enter->probability.invert ();

  class loop *loop = alloc_loop ();
  loop->header = header;
  loop->latch = call->bb;
  calculate_dominance_info (CDI_DOMINATORS);
  add_loop (loop, header->loop_father);
  free_dominance_info (CDI_DOMINATORS);
  tree counter = counters[loop] = add_counter (loop);
  gcond *test
      = gimple_build_cond (LT_EXPR, counter, count, NULL_TREE, NULL_TREE);
  gimple_set_location (test, gimple_location (call));
  at = gsi_last_bb (header);
  gsi_insert_after (&at, test, GSI_NEW_STMT);
  return counter;
}

/* The type of the reals that CALL draws.  */
static tree
drawn_type (gcall *call)
{
  const char *name = symbol_name (gimple_call_fndecl (call));
  int kind = atoi (strrchr (name, 'r') + 1);
  if (kind == 4 || kind == 8)
    return kind == 4 ? float_type_node : double_type_node;
  /* long double may be either of the wider kinds.  */
  return (kind == 10) == (TYPE_PRECISION (long_double_type_node) < 128)
             ? long_double_type_node
             : float128_type_node;
}

void
keyer::replace_draw (gcall *call)
{
  tree address = gimple_call_arg (call, 0), type = drawn_type (call);
  tree index_type = long_integer_type_node,
       offset = build_zero_cst (index_type);
  gimple_seq sequence = NULL, body = NULL;
  auto load = [&] (tree place) {
    tree value = make_ssa_name (TREE_TYPE (place));
    gimple_seq_add_stmt (&sequence, gimple_build_assign (value, place));
    return value;
  };
  if (startswith (symbol_name (gimple_call_fndecl (call)), "_gfortran_arandom"))
    {
      tree array = TREE_CODE (address) == ADDR_EXPR
                       ? TREE_OPERAND (address, 0)
                       : build_simple_mem_ref (address);
      tree dimensions = is_descriptor (TREE_TYPE (array))
                            ? member (array, "dim")
                            : NULL_TREE;
      const int ASSUMED_RANK = 15;
      int rank
          = dimensions
                ? (int)tree_to_shwi (array_type_nelts (TREE_TYPE (dimensions)))
                      + 1
                : ASSUMED_RANK;
      if (rank == ASSUMED_RANK)
        return;
      auto part = [&] (int place, const char *name) {
        return gimple_convert (
            &sequence, index_type,
            load (member (build4 (ARRAY_REF, TREE_TYPE (TREE_TYPE (dimensions)),
                                  dimensions, size_int (place), NULL_TREE,
                                  NULL_TREE),
                          name)));
      };
      address = load (member (array, "data"));
      std::vector<std::pair<tree, tree>> shape;
      while (rank--)
        {
          tree upper = part (rank, "ubound"), lower = part (rank, "lbound");
          tree last
              = gimple_build (&sequence, MINUS_EXPR, index_type, upper, lower);
          last = gimple_build (&sequence, PLUS_EXPR, index_type, last,
                               build_one_cst (index_type));
          shape.emplace_back (last, part (rank, "stride"));
        }
      for (const auto &each : shape)
        {
          tree counter
              = repeat (call, std::exchange (sequence, nullptr), each.first);
          offset = gimple_build (&body, PLUS_EXPR, index_type, offset,
                                 gimple_build (&body, MULT_EXPR, index_type,
                                               counter, each.second));
        }
      offset = gimple_build (&body, MULT_EXPR, index_type, offset,
                             fold_convert (index_type, TYPE_SIZE_UNIT (type)));
      address
          = gimple_build (&body, POINTER_PLUS_EXPR, TREE_TYPE (address),
                          address, gimple_convert (&body, sizetype, offset));
    }

  /* As many bits as TYPE holds exactly, so that the value stays below 1.  */
  int digits = MIN (REAL_MODE_FORMAT (TYPE_MODE (type))->p, 63);
  REAL_VALUE_TYPE scale;
  real_ldexp (&scale, &dconst1, -digits);
  tree value = gimple_build (&body, RSHIFT_EXPR, uint64_type_node,
                             bits_at (call, &body), word (64 - digits));
  value = gimple_build (&body, FLOAT_EXPR, type,
                        gimple_convert (&body, index_type, value));
  value
      = gimple_build (&body, MULT_EXPR, type, value, build_real (type, scale));
  tree alias = build_int_cst (build_pointer_type (type), 0);
  gimple_seq_add_stmt (
      &body,
      gimple_build_assign (fold_build2 (MEM_REF, type, address, alias), value));
  keyed_places.insert (LOCATION_LOCUS (gimple_location (call)));
  replace_call (call, body, NULL_TREE);
}

/* Whether a cycle that is no loop, and so has no counter, may hold STMT.  */
static bool
is_in_tangle (gimple *stmt)
{
  bool found = stmt->bb->flags & BB_IRREDUCIBLE_LOOP;
  for (class loop *loop = stmt->bb->loop_father; loop_outer (loop);
       loop = loop_outer (loop))
    for (edge in : loop->header->preds)
      found |= in->flags & EDGE_IRREDUCIBLE_LOOP;
  return found;
}

static cgraph_node *keyed_copy (cgraph_node *function);

/* Give KEYED the directive of the routine ORIGINAL.  */
static void
record_keyed (tree keyed, tree original)
{
  /* A module's file does not mention "seq".  */
  const routine *known = routine_find (original);
  routine_record ({ keyed, symbol_name (keyed), DECL_SOURCE_LOCATION (original),
                    known ? known->level : CLAUSE_SEQ, false, NULL, NULL,
                    NULL });
}

/* The form of CALL's callee, in another file, that takes a key.  */
static tree
keyed_import (gcall *call)
{
  static std::map<std::string, tree> imports;
  tree callee = gimple_call_fndecl (call);
  tree &keyed = imports[keyed_name (callee)];
  if (keyed)
    return keyed;
  auto_vec<tree> types;
  for (tree each = TYPE_ARG_TYPES (TREE_TYPE (callee));
       each && !VOID_TYPE_P (TREE_VALUE (each)); each = TREE_CHAIN (each))
    types.safe_push (TREE_VALUE (each));
  types.safe_push (uint64_type_node);
  keyed = keep (external_function (
      keyed_name (callee).c_str (),
      build_function_type_array (TREE_TYPE (TREE_TYPE (callee)),
                                 (int)types.length (), types.address ())));
  DECL_NAME (keyed) = DECL_NAME (callee);
  DECL_SOURCE_LOCATION (keyed) = DECL_SOURCE_LOCATION (callee);
  record_keyed (keyed, callee);
  return keyed;
}

static void
key_draws (cgraph_node *function)
{
  std::vector<gcall *> calls;
  push_cfun (DECL_STRUCT_FUNCTION (function->decl));
  for (gcall *call : calls_of_function ())
    if (may_dispatch_to_draw (call))
      {
        expand_virtual_call (call);
        finish_editing ();
      }
  calculate_dominance_info (CDI_DOMINATORS);
  mark_irreducible_loops ();
  free_dominance_info (CDI_DOMINATORS);
  loops_state_clear (LOOPS_HAVE_MARKED_IRREDUCIBLE_REGIONS);
  for (gcall *call : calls_of_function ())
    if ((is_random_draw (call) || draws_elsewhere (call)
         || draws (followed_body (call)))
        && !is_in_tangle (call))
      calls.push_back (call);
  pop_cfun ();

  /* Copy with no function current, since copying switches functions.  */
  std::map<gcall *, tree> copies;
  for (gcall *call : calls)
    if (draws_elsewhere (call))
      copies[call] = keyed_import (call);
    else if (cgraph_node *copy
             = is_random_draw (call) ? NULL : keyed_copy (followed_body (call)))
      copies[call] = copy->decl;

  push_cfun (DECL_STRUCT_FUNCTION (function->decl));
  keyer keys;
  for (gcall *call : calls)
    if (is_random_draw (call))
      keys.replace_draw (call);
    else if (copies[call])
      {
        gimple_seq sequence = NULL;
        tree key = keys.bits_at (call, &sequence);
        pass_key (call, copies[call], sequence, key);
      }
  finish_editing ();
  pop_cfun ();
}

static cgraph_node *
keyed_copy (cgraph_node *function)
{
  static std::map<cgraph_node *, cgraph_node *> copies;
  if (copies.count (function))
    return copies[function];
  cgraph_node *copy = copies[function] = clone_function (function, 0);
  if (copy)
    {
      add_key_parameter (copy->decl);
      key_draws (copy);
    }
  return copy;
}

/* Have each caller of SOURCE draw a key, and pass it.  */
static void
take_key_from_host (region *source)
{
  add_key_parameter (source->fallback);
  source->params.emplace_back ();
  std::vector<std::pair<tree, gcall *>> calls;
  for (cgraph_edge *call = cgraph_node::get (source->fallback)->callers; call;
       call = call->next_caller)
    calls.emplace_back (call->caller->decl, call->call_stmt);
  for (const auto &call : calls)
    {
      push_cfun (DECL_STRUCT_FUNCTION (call.first));
      gimple_seq sequence = NULL;
      tree drawn = create_tmp_var (double_type_node);
      TREE_ADDRESSABLE (drawn) = 1;
      append_call (&sequence, "_gfortran_random_r8", void_type_node,
                   { build_fold_addr_expr (drawn) }, ". w ");
      tree key = append_load (&sequence, uint64_type_node,
                              build_fold_addr_expr (drawn), 0);
      pass_key (call.second, source->fallback, sequence, key);
      finish_editing ();
      pop_cfun ();
    }
}

static void
export_keyed (cgraph_node *function)
{
  tree original = function->decl;
  std::string name = module_of_symbol (symbol_name (original));
  /* A submodule may be compiled after its module's users.  */
  tree owner = DECL_CONTEXT (original);
  if (!owner || TREE_CODE (owner) != NAMESPACE_DECL || name != user_name (owner)
      || routine_bound_function (original) != original || !draws (function))
    return;
  cgraph_node *copy = keyed_copy (function);
  if (!copy || !module_append (name, line_in_module (original)))
    return;
  symtab->change_decl_assembler_name (
      copy->decl, get_identifier (keyed_name (original).c_str ()));
  copy->local = copy->unique_name = 0;
  copy_linkage (copy->decl, original);
  record_keyed (copy->decl, original);
}

void
key_random_draws ()
{
  std::set<region *> seen;
  std::vector<cgraph_node *> keyed;
  /* A construct in a callee makes that callee draw.  */
  for (bool grew = lang_GNU_Fortran (); std::exchange (grew, false);)
    for (region *each : all_regions ())
      if (!seen.count (each) && draws (cgraph_node::get (each->fallback)))
        {
          take_key_from_host (each);
          keyed.push_back (cgraph_node::get (each->fallback));
          grew = seen.insert (each).second;
        }
  for (cgraph_node *function : keyed)
    key_draws (function);
  if (lang_GNU_Fortran ())
    for (cgraph_node *function : routines_to_export ())
      export_keyed (function);
}
