/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Tell target/device.h which Fortran procedures are routines.

   A procedure that holds its own directive has a marker.  Others go by name.
   For the level of a procedure from another file's module, the rewriter leaves
   gfortran's own directive in place; its attributes are read and removed here,
   so that GCC makes no device code of its own.  */

#include "front/fortran-trees.h"
#include "ir/routine.h"

/* By name, in lower case.  */
static std::map<std::string, std::vector<tree>> procedures;

static std::string
lower_case (std::string name)
{
  for (char &letter : name)
    letter = TOLOWER (letter);
  return name;
}

void
fortran_find_procedures (const std::vector<tree> &functions)
{
  hash_set<tree> seen;
  auto note = [&] (tree *slot) {
    if (TREE_CODE (*slot) == FUNCTION_DECL && !seen.add (*slot))
      procedures[name_of (*slot)].push_back (*slot);
    return !TYPE_P (*slot);
  };
  for (tree function : functions)
    {
      note (&function);
      for_each_tree (&DECL_SAVED_TREE (function), note);
    }
}

static void
set_bind_target (const parsed_clause &bind, routine *record)
{
  std::string name = lower_case (bind.bind_name);
  auto known = procedures.find (name);
  if (bind.bind_is_string)
    record->bind_name = bind.bind_name;
  else if (known != procedures.end () && !known->second.empty ())
    record->bind_decl = known->second.front ();
  else
    record->bind_name
        = concat (name.c_str (), flag_underscoring ? "_" : "", NULL);
}

void
fortran_record_routine (const located_site &site, tree function)
{
  routine record = {};
  record.decl = function;
  record.name = IDENTIFIER_POINTER (DECL_ASSEMBLER_NAME (function));
  record.location = site.location;
  record.level = directive_routine_level (site.directive);
  record.nohost = directive_find (site.directive, CLAUSE_NOHOST);
  if (const parsed_clause *bind = directive_find (site.directive, CLAUSE_BIND))
    set_bind_target (*bind, &record);
  if (const parsed_clause *bind
      = directive_find_on_cpu (site.directive, CLAUSE_BIND))
    {
      routine other = {};
      set_bind_target (*bind, &other);
      record.cpu_bind_name
          = other.bind_decl
                ? IDENTIFIER_POINTER (DECL_ASSEMBLER_NAME (other.bind_decl))
                : other.bind_name;
    }
  routine_record (record);
}

/* The attribute lists gang, worker and vector; it flags those that the routine
   may use.  */
static clause_kind
level_of_attribute (tree attribute)
{
  tree dimension = TREE_VALUE (attribute);
  for (clause_kind level : { CLAUSE_GANG, CLAUSE_WORKER, CLAUSE_VECTOR })
    {
      if (!integer_zerop (TREE_PURPOSE (dimension)))
        return level;
      dimension = TREE_CHAIN (dimension);
    }
  return CLAUSE_SEQ;
}

static void
take_over_gfortran_routine (tree function)
{
  tree &attributes = DECL_ATTRIBUTES (function);
  tree attribute = lookup_attribute ("oacc function", attributes);
  if (!attribute)
    return;
  if (!routine_find (function))
    {
      routine record = {};
      record.decl = function;
      record.name = IDENTIFIER_POINTER (DECL_ASSEMBLER_NAME (function));
      record.location = DECL_SOURCE_LOCATION (function);
      record.level = level_of_attribute (attribute);
      routine_record (record);
    }
  attributes = remove_attribute ("oacc function", attributes);
  attributes = remove_attribute ("omp declare target", attributes);
  if (cgraph_node *node = cgraph_node::get (function))
    node->offloadable = 0;
}

void
fortran_record_other_routines (const std::vector<located_site> &sites)
{
  for (const located_site &site : sites)
    if (site.kind == SITE_NAMED_ROUTINE && site.name)
      for (char *rest = ASTRDUP (site.name), *name;
           (name = strsep (&rest, ", \t"));)
        for (tree function : procedures[lower_case (name)])
          if (!routine_find (function))
            fortran_record_routine (site, function);

  for (const auto &named : procedures)
    for (tree function : named.second)
      take_over_gfortran_routine (function);
  if (!flag_openmp)
    g->have_offload = false;
  procedures.clear ();
}
