/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Say why a loop runs sequentially, in the user's names, and what would cure
   that.  */

#include "report/report.h"

static std::string
quoted (const std::string &text)
{
  return "'" + text + "'";
}

std::string
access_text (region_model &model, int index)
{
  const region_access &access = model.accesses[index];
  return std::string (access.writes () ? "the write to " : "the read of ")
         + quoted (model.describe_access (index)) + " at line "
         + std::to_string (gimple_lineno (access.stmt));
}

std::string
scalar_name (region_model &model, tree name, const std::set<tree> &others)
{
  std::string text = model.describe (name);
  for (auto other = others.begin (); text == "..." && other != others.end ();
       ++other)
    if (is_a<gphi *> (SSA_NAME_DEF_STMT (*other)))
      text = model.describe (*other);
  return text == "..." ? "" : text;
}

static std::string
recurrence_text (const std::string &name)
{
  return "each iteration reads the value of "
         + (name.empty () ? "a temporary" : quoted (name))
         + " that the one before wrote; compute it from the index, or make it "
           "a reduction";
}

static std::string
call_text (gimple *call, const std::string &means)
{
  return "the call at line " + std::to_string (gimple_lineno (call))
         + " may touch what other iterations use" + means
         + "; if it does not, add 'independent'";
}

static std::string
dependence_text (region_model &model, int loop, const verdict &why)
{
  verdict sure = analysis_certain_dependence (model.abstract, loop);
  if (sure.kind == VERDICT_DEPENDENT)
    return access_text (model, sure.source) + " conflicts with "
           + access_text (model, sure.sink) + " in another iteration";
  if (why.source < 0 || why.sink < 0
      || (size_t)MAX (why.source, why.sink) >= model.accesses.size ())
    return "its accesses could not be told apart; if they never meet, add "
           "'independent'";
  for (int index : { why.source, why.sink })
    {
      const region_access &access = model.accesses[index];
      if (is_gimple_call (access.stmt) && access.role >= ROLE_ESCAPE_READ)
        return call_text (
            access.stmt, ", through " + quoted (model.bases[access.base].name));
    }
  const model_access &store = model.abstract->accesses[why.source];
  if (store.offset && store.is_certain && !store.condition
      && !expr_varies (model.abstract, store.offset, loop)
      && !expr_varies (model.abstract,
                       model.abstract->bases[store.base].address, loop))
    return access_text (model, why.source)
           + " is to one element in every iteration; use a scalar in the loop";
  std::string text
      = access_text (model, why.source) + " may conflict with "
        + (why.source == why.sink ? "itself" : access_text (model, why.sink))
        + " in another iteration; ";
  const region_base &first = model.bases[model.accesses[why.source].base];
  const region_base &second = model.bases[model.accesses[why.sink].base];
  if (&first != &second && (first.family < 0 || first.family != second.family))
    return text
           + (lang_GNU_Fortran ()
                  ? "if the arrays never overlap, add 'independent'"
                  : "if the arrays never overlap, declare them 'restrict' or "
                    "add 'independent'");
  return text + "if it never does, add 'independent'";
}

std::string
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
      return recurrence_text (scalar_name (model, result_of (culprit)));
    case OBSTACLE_CALL:
      return call_text (culprit, "");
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
      return dependence_text (model, loop, why);
    case OBSTACLE_COST:
      return "the analysis ran out of its budget; if its iterations are "
             "independent, add 'independent'";
    case OBSTACLE_SHORT:
      return "it is too short to gain from more threads";
    default:
      return "the threads are all in use for other loops of the nest";
    }
}
