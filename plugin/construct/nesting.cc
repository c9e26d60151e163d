/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Diagnose wrong nesting, and branches into or out of a construct.

   GCC makes these checks in a pass that never sees our constructs.  */

#include "construct/nesting.h"
#include "directives/directive.h"
#include "ir/routine.h"
#include "construct/handlers.h"

/* By the label's DECL_UID: the first jump to it that has been gimplified, and
   the construct that it lies in, which no later jump may enter.  */
static std::map<unsigned, location_t> earlier_jumps;
static std::map<unsigned, std::pair<directive_kind, location_t>> inner_labels;

static const construct *
enclosing_compute ()
{
  for (const construct *outer : enclosing_constructs ())
    if (directive_is_compute (outer->kind))
      return outer;
  return NULL;
}

/* Levels of parallelism, from the outside in: gang dimensions 3 to 1, worker,
   vector.  */
enum
{
  RANK_GANG = 3,
  RANK_WORKER,
  RANK_VECTOR
};

/* 0 if KIND is no level.  */
static unsigned
level_rank (clause_kind kind, unsigned dimension)
{
  return kind == CLAUSE_GANG     ? RANK_GANG + 1 - MAX (dimension, 1)
         : kind == CLAUSE_WORKER ? RANK_WORKER
         : kind == CLAUSE_VECTOR ? RANK_VECTOR
                                 : 0;
}

static bool
check_level_in_loops (const construct &loop, const clause &level)
{
  unsigned rank = level_rank (level.kind, level.dimension);
  for (const construct *outer : enclosing_constructs ())
    for (const clause &taken : outer->clauses)
      if (outer->kind == DIRECTIVE_LOOP
          && level_rank (taken.kind, taken.dimension) >= rank)
        {
          /* nvc lets this one pass.  */
          if (level.kind == CLAUSE_VECTOR)
            {
              pedwarn (loop.location, 0,
                       "a %<vector%> loop inside another is not standard; "
                       "only one of them gets the lanes");
              return true;
            }
          error_at (loop.location,
                    "a %qs loop cannot be nested in a %qs loop; the order is "
                    "%<gang%>, %<worker%>, %<vector%>, each at most once",
                    clause_kind_name (level.kind),
                    clause_kind_name (taken.kind));
          inform (outer->location, "the enclosing loop is here");
          return false;
        }
  return true;
}

static bool
check_level_in_routine (const construct &loop, const clause &level)
{
  const routine *declared = routine_find (current_function_decl);
  if (!declared || declared->level <= level.kind)
    return true;
  error_at (loop.location,
            "a %qs loop cannot stand in a %qs routine; declare it "
            "%<routine %s%>",
            clause_kind_name (level.kind), clause_kind_name (declared->level),
            clause_kind_name (level.kind));
  inform (declared->location, "the routine directive is here");
  return false;
}

static bool
check_loop (const construct &loop)
{
  const construct *compute = enclosing_compute ();
  /* Under kernels the levels are hints, and nvc lets nested loops repeat them
     to ask for a grid of several dimensions.  */
  if (loop.loop_depth > 0 || compute_depth () > 1
      || (compute && compute->kind == DIRECTIVE_KERNELS))
    return true;
  for (const clause &level : loop.clauses)
    if (level_rank (level.kind, level.dimension)
        && !(check_level_in_loops (loop, level)
             && (compute || check_level_in_routine (loop, level))))
      return false;
  return true;
}

static bool
check_placement (const construct &directive)
{
  if (directive.kind == DIRECTIVE_LOOP)
    return check_loop (directive);
  const construct *compute = enclosing_compute ();
  if (!compute || directive_is_compute (directive.kind)
      || directive.kind == DIRECTIVE_ATOMIC
      || directive.kind == DIRECTIVE_CACHE)
    return true;
  error_at (directive.location,
            "%qs cannot stand inside a %qs construct; move it outside",
            directive_kind_name (directive.kind),
            directive_kind_name (compute->kind));
  inform (compute->location, "the enclosing construct is here");
  return false;
}

static bool
report_branch (location_t branch, bool inwards, directive_kind kind,
               location_t location)
{
  error_at (branch,
            inwards ? "cannot branch into a %qs construct"
                    : "cannot branch out of a %qs construct",
            directive_kind_name (kind));
  inform (location, "the construct is here");
  return false;
}

struct control_flow
{
  std::set<unsigned> labels;
  auto_vec<tree> exits; /* GOTO_EXPRs and RETURN_EXPRs.  */
};

static tree
collect_control_flow (tree *place, int *, void *data)
{
  control_flow *flow = static_cast<control_flow *> (data);
  if (TREE_CODE (*place) == LABEL_EXPR)
    flow->labels.insert (DECL_UID (LABEL_EXPR_LABEL (*place)));
  else if (TREE_CODE (*place) == GOTO_EXPR || TREE_CODE (*place) == RETURN_EXPR)
    flow->exits.safe_push (*place);
  return NULL_TREE;
}

/* A data construct may be left early, since its exit is a cleanup.  */
static bool
check_branches (const construct &directive)
{
  control_flow flow;
  tree body = directive.body;
  walk_tree_without_duplicates (&body, collect_control_flow, &flow);
  for (unsigned label : flow.labels)
    {
      auto jump = earlier_jumps.find (label);
      if (jump != earlier_jumps.end ())
        return report_branch (jump->second, true, directive.kind,
                              directive.location);
      inner_labels[label] = { directive.kind, directive.location };
    }
  if (!directive_is_compute (directive.kind))
    return true;
  for (tree exit : flow.exits)
    if (TREE_CODE (exit) == RETURN_EXPR
        || (TREE_CODE (GOTO_DESTINATION (exit)) == LABEL_DECL
            && !flow.labels.count (DECL_UID (GOTO_DESTINATION (exit)))))
      return report_branch (EXPR_LOC_OR_LOC (exit, directive.location), false,
                            directive.kind, directive.location);
  return true;
}

static tree
is_openmp_construct (tree *place, int *, void *)
{
  return TREE_CODE (*place) >= OMP_PARALLEL && TREE_CODE (*place) <= OMP_MASTER
             ? *place
             : NULL_TREE;
}

static bool
check_openmp (const construct &compute)
{
  tree body = compute.body;
  tree found = walk_tree_without_duplicates (&body, is_openmp_construct, NULL);
  if (!found)
    return true;
  error_at (EXPR_LOC_OR_LOC (found, compute.location),
            "this OpenMP construct cannot stand inside a %qs construct; "
            "remove one, or compile without %<-fopenmp%>",
            directive_kind_name (compute.kind));
  inform (compute.location, "the enclosing construct is here");
  return false;
}

bool
nesting_check (const construct &directive)
{
  bool is_closed = directive_is_compute (directive.kind)
                   || directive.kind == DIRECTIVE_DATA
                   || directive.kind == DIRECTIVE_HOST_DATA
                   || directive.kind == DIRECTIVE_DECLARE;
  return check_placement (directive)
         && (!directive_is_compute (directive.kind) || check_openmp (directive))
         && (!is_closed || check_branches (directive));
}

bool
nesting_check_goto (tree jump)
{
  tree label = GOTO_DESTINATION (jump);
  if (TREE_CODE (label) != LABEL_DECL)
    return true;
  location_t location = EXPR_LOC_OR_LOC (jump, input_location);
  earlier_jumps.emplace (DECL_UID (label), location);
  auto owner = inner_labels.find (DECL_UID (label));
  if (owner == inner_labels.end ())
    return true;
  for (const construct *outer : enclosing_constructs ())
    if (outer->location == owner->second.second)
      return true;
  return report_branch (location, true, owner->second.first,
                        owner->second.second);
}
