/* Tell the user how each loop runs, in the user's names.  */

#include "lower/report.h"
#include "options.h"
#include "region/descriptor.h"
#include "region/operators.h"

static const char TEMPORARY[] = "a temporary";

static std::string
quoted (const std::string &text)
{
  return "'" + text + "'";
}

static std::string
level_names (unsigned levels)
{
  std::string names;
  static const char *const spellings[] = { "gang", "worker", "vector" };
  for (int bit = 0; bit < 3; bit++)
    if (levels & 1u << bit)
      names += (names.empty () ? "" : ", ") + std::string (spellings[bit]);
  return names;
}

static std::string
access_text (region_model &model, int index)
{
  const region_access &access = model.accesses[index];
  return std::string (access.writes () ? "the write to " : "the read of ")
         + quoted (model.describe_access (index)) + " at line "
         + std::to_string (gimple_lineno (access.stmt));
}

/* The user's name for a scalar that a loop carries.  */
static std::string
scalar_name (region_model &model, tree name, const std::set<tree> &others = {})
{
  std::string text = model.describe (name);
  for (auto other = others.begin (); text == "..." && other != others.end ();
       ++other)
    if (is_a<gphi *> (SSA_NAME_DEF_STMT (*other)))
      text = model.describe (*other);
  return text == "..." ? TEMPORARY : text;
}

static std::string
dependence_text (region_model &model, const verdict &why)
{
  if (why.source < 0 || why.sink < 0
      || (size_t)MAX (why.source, why.sink) >= model.accesses.size ())
    return "its accesses could not be told apart; if they never meet, add "
           "'independent'";
  std::string text
      = access_text (model, why.source) + " may conflict with "
        + (why.source == why.sink ? "itself" : access_text (model, why.sink))
        + " in another iteration; ";
  const region_root &first = model.roots[model.accesses[why.source].root];
  const region_root &second = model.roots[model.accesses[why.sink].root];
  if (&first != &second && (first.family < 0 || first.family != second.family))
    return text
           + (lang_GNU_Fortran ()
                  ? "if the arrays never overlap, add 'independent'"
                  : "if the arrays never overlap, declare them 'restrict' or "
                    "add 'independent'");
  return text + "if it never does, add 'independent'";
}

static std::string
obstacle_text (region_model &model, schedule *scheduler, int loop)
{
  verdict why;
  gimple *culprit = model.loops[loop].culprit;
  switch (schedule_obstacle (scheduler, loop, &why))
    {
    case OBSTACLE_SEQ:
      return "it has a 'seq' clause";
    case OBSTACLE_SERIAL:
      return "it is in a 'serial' construct";
    case OBSTACLE_UNCOUNTED:
      return culprit ? "it has another exit at line "
                           + std::to_string (gimple_lineno (culprit))
                           + "; give it a single test of its index"
                     : "its trip count is not known when it starts; test an "
                       "index against a bound that does not change";
    case OBSTACLE_RECURRENCE:
      return "each iteration reads the value of "
             + quoted (scalar_name (model, result_of (culprit)))
             + " that the one before wrote; compute it from the index, or make "
               "it a reduction";
    case OBSTACLE_CALL:
      return "the call at line " + std::to_string (gimple_lineno (culprit))
             + " may touch what other iterations use; if it does not, add "
               "'independent'";
    case OBSTACLE_POINTER:
      if (marker_of (culprit) == MARKER_REDUCTION)
        return "the section that it reduces may change in the nest; give it "
               "one length, and a start that is computed before the loop";
      return "the pointer that line " + std::to_string (gimple_lineno (culprit))
             + " follows may lead to what other iterations use; if it does "
               "not, add 'independent'";
    case OBSTACLE_ATOMIC:
      return "it has no directive, so its atomic operations keep their order; "
             "if they need not, add 'loop'";

    case OBSTACLE_DEPENDENCE:
      return dependence_text (model, why);
    case OBSTACLE_COST:
      return "the analysis ran out of its budget; if its iterations are "
             "independent, add 'independent'";
    case OBSTACLE_SHORT:
      return "it is too short to gain from more threads";
    default:
      return "the threads are all in use for other loops of the nest";
    }
}

static std::string
parallel_text (region_model &model, const kernel_plan &plan, int loop)
{
  const loop_plan &planned = plan.loops[loop];
  std::string text = level_names (planned.levels);
  for (size_t head = plan.top; head <= (size_t)loop; head++)
    {
      const band &members = plan.loops[head].band;
      if (members.size > 1
          && std::count (members.loops, members.loops + members.size, loop))
        text += "; collapsed with " + std::to_string (members.size - 1)
                + (members.size > 2 ? " loops" : " loop");
    }
  if (planned.jam > 1)
    text += "; " + std::to_string (planned.jam)
            + " iterations for each thread if it is long";
  for (const carried &result : model.loops[loop].results)
    if (result.op)
      {
        std::string name = scalar_name (model, result.name, result.web);
        std::string clause = std::string ("; reduction(")
                             + reduction_spelling (result.op)
                             + (name == TEMPORARY ? "" : ":" + name) + ")";
        if (text.find (clause) == std::string::npos)
          text += clause;
      }
  std::set<edge> searches;
  for (const carried &result : model.loops[loop].results)
    if (result.rank.key && searches.insert (result.rank.winning).second)
      text += result.rank.order == GT_EXPR || result.rank.order == GE_EXPR
                  ? "; a maximum with its position"
                  : "; a minimum with its position";
  auto copied
      = model.source.temporaries.equal_range (model.loops[loop].location);
  for (auto at = copied.first; at != copied.second; ++at)
    text += std::string ("; private(") + at->second + ")";
  for (int index = 0; index < planned.element_count; index++)
    {
      const region_access &update = model.accesses[planned.elements[index]];
      text += std::string ("; reduction(") + reduction_spelling (update.update)
              + ":" + model.describe (update.ref) + ")";
    }
  for (int index = 0; index < planned.remedy_count; index++)
    if (planned.remedies[index].kind != REMEDY_REDUCE_ELEMENT)
      text += (planned.remedies[index].kind == REMEDY_PRIVATISE
                   ? "; private("
                   : "; reduction over (")
              + model.roots[planned.remedies[index].root].name + ")";
  if (plan.guard && !model.facts[loop].is_promised)
    {
      if (plan.tests_overlap)
        text += "; if its arrays do not overlap, which is tested at run time";
      if (plan.tests_sizes)
        text += "; if its subscripts stay within their dimensions, which is "
                "tested at run time";
    }
  return text;
}

/* The plan that best shows how LOOP runs in parallel, or null.  */
static const kernel_plan *
plan_for (const launcher &built, int loop)
{
  const kernel_plan *found = NULL;
  bool has_gpu_plan = false;
  for (const kernel_plan *plan : built.plans)
    has_gpu_plan |= plan->style != STYLE_CHUNKS && plan->style != STYLE_SERIAL;
  for (const kernel_plan *plan : built.plans)
    if (plan->loops[loop].in_band
        && !(has_gpu_plan && plan->style == STYLE_CHUNKS)
        && (!found || (found->style == STYLE_ROWS && found->prefer)
            || (found->style == STYLE_TILED && plan->style == STYLE_ROWS
                && !plan->prefer && found->top == plan->top)))
      found = plan;
  return found;
}

/* Whether LOOP is one that GCC made of an atomic update.  */
static bool
is_retry_loop (const region_model &model, int loop)
{
  bool found = false;
  for_each_stmt (model.loops[loop].gcc->header,
                 [&] (gimple *stmt) { found |= is_atomic_call (stmt); });
  return found && !model.loops[loop].count;
}

static void
report_loops (launcher &built, schedule *scheduler)
{
  region_model &model = built.model;
  std::multiset<location_t> left (model.source.loops.begin (),
                                  model.source.loops.end ());
  std::set<std::pair<location_t, std::string>> said;
  for (size_t index = 1; index < model.loops.size (); index++)
    {
      int loop = (int)index;
      location_t location = model.loops[loop].location;
      const kernel_plan *plan = plan_for (built, loop);
      std::string text
          = plan ? "runs in parallel: " + parallel_text (model, *plan, loop)
                 : "runs sequentially: "
                       + obstacle_text (model, scheduler, loop);
      if (plan && plan->style == STYLE_ROWS && plan->prefer
          && loop != plan->top)
        text += "; where the trip counts favour that";
      text += optimisation_remarks (built, loop);
      left.erase (location);
      if (location && !is_retry_loop (model, loop)
          && said.insert ({ location, text }).second)
        inform (location, "loop %s", text.c_str ());
    }
  for (location_t location : std::set<location_t> (left.begin (), left.end ()))
    if (location)
      inform (location, "loop runs sequentially: it was optimised away");
}

/* A kernels nest with no parallel loop runs on one GPU thread.  */
static void
warn_about_nests (launcher &built, schedule *scheduler)
{
  region_model &model = built.model;
  for (int top : model.loops[0].children)
    {
      verdict why;
      loop_obstacle obstacle = schedule_obstacle (scheduler, top, &why);
      bool is_fine = obstacle == OBSTACLE_SEQ || obstacle == OBSTACLE_SHORT
                     || is_retry_loop (model, top)
                     || model.is_dead_end (model.loops[top].gcc->header);
      /* The parts of a distributed loop count as one nest.  */
      for (int loop = 1; loop < (int)model.loops.size (); loop++)
        is_fine
            |= plan_for (built, loop)
               && (model.encloses (top, loop)
                   || model.loops[loop].location == model.loops[top].location);
      location_t location = model.loops[top].location;
      if (!is_fine)
        warning_at (location ? location : model.source.location, 0,
                    "no loop of this %<kernels%> nest runs in parallel: %s",
                    obstacle_text (model, scheduler, top).c_str ());
    }
}

static void
warn_about_promises (launcher &built)
{
  region_model &model = built.model;
  for (int loop = 1; loop < (int)model.loops.size (); loop++)
    if (model.facts[loop].is_disproved && !plan_for (built, loop))
      {
        verdict why = analysis_certain_dependence (model.abstract, loop);
        warning_at (model.loops[loop].location, 0,
                    "this loop runs in order despite its directive: %s meets "
                    "%s in another iteration; add %<seq%> to agree, or "
                    "%<independent%> if the order does not matter",
                    access_text (model, why.source).c_str (),
                    access_text (model, why.sink).c_str ());
      }
}

/* So does an array intrinsic that gfortran leaves to its library.  */
static void
warn_about_intrinsic (gimple *stmt)
{
  static const char prefix[] = "_gfortran_";
  tree callee = is_gimple_call (stmt) ? gimple_call_fndecl (stmt) : NULL_TREE;
  const char *name = callee ? IDENTIFIER_POINTER (DECL_NAME (callee)) : "";
  tree first = startswith (name, prefix) && gimple_call_num_args (stmt)
                   ? TREE_TYPE (gimple_call_arg (stmt, 0))
                   : NULL_TREE;
  if (first && POINTER_TYPE_P (first) && is_descriptor (TREE_TYPE (first)))
    warning_at (
        gimple_location (stmt), 0,
        "an array intrinsic here (%s) runs on one thread; write it as loops",
        name + strlen (prefix));
}

void
report_region (launcher &built, schedule *scheduler)
{
  if (built.model.source.kind == DIRECTIVE_KERNELS)
    {
      warn_about_nests (built, scheduler);
      for (basic_block block : built.model.loops[0].blocks)
        if (!built.model.home (block))
          for_each_stmt (block, warn_about_intrinsic);
    }
  warn_about_promises (built);
  if (!options.info)
    return;
  report_data (built);
  report_loops (built, scheduler);
}

void
report_routine (launcher &built, schedule *scheduler)
{
  if (options.info)
    report_loops (built, scheduler);
}
