/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A declare directive inside a procedure.

   In: the directive, whose body is the rest of its scope.  Out: a data region
   around that body, in which the runtime also watches what may be allocated. */

#include "common/abi-declare.h"
#include "construct/declare.h"
#include "construct/emit.h"
#include "construct/items.h"
#include "gcc/descriptor.h"
#include "gcc/options.h"

/* Whether a clause of KIND gives OBJECT a copy that outlasts the call.  */
static bool
lasts_for_the_program (tree object, clause_kind kind)
{
  tree base = get_base_address (object);
  return (kind == CLAUSE_CREATE || kind == CLAUSE_DEVICE_RESIDENT)
         && VAR_P (base)
         && (common_member (base)
             || (TREE_STATIC (base) && decl_function_context (base)
                 && !DECL_THREAD_LOCAL_P (base)
                 && (lang_GNU_Fortran ()
                     || !POINTER_TYPE_P (TREE_TYPE (object)))));
}

static bool
creates (clause_kind kind)
{
  return kind != CLAUSE_PRESENT && kind != CLAUSE_DEVICEPTR
         && kind != CLAUSE_LINK;
}

struct scope_actions
{
  construct region; /* The clauses that act as those of a data construct.  */
  gimple_seq begin, end;
  std::vector<tree> borrowed; /* Variables that outlive this scope.  */
};

static void
add_to_region (scope_actions *actions, const clause &given, clause_kind kind,
               const operand &source)
{
  clause single = given;
  single.kind = kind;
  single.operands = vNULL;
  single.operands.safe_push (source);
  actions->region.clauses.safe_push (single);
}

static void
watch (scope_actions *actions, const declared_variable &variable,
       const operand &source)
{
  tree declaration
      = build_declaration (variable, source.text, ACCPLUG_DECLARE_LOCAL,
                           actions->region.location, current_function_decl);
  gimplify_and_add (declare_call (declaration, variable), &actions->begin);
  gimplify_and_add (undeclare_call (declaration, variable.address),
                    &actions->end);
  if (!is_fortran_pointer (source))
    return;

  /* What is still allocated through it when the scope ends loses its copy.  */
  tree targets
      = build_declaration ({}, source.text, ACCPLUG_DECLARE_CREATE,
                           actions->region.location, current_function_decl);
  watch_allocations (source, targets);
  gimplify_and_add (undeclare_call (targets, storage_of_operand (source).base),
                    &actions->end);
}

static void
declare_item (scope_actions *actions, const clause &given,
              const operand &source)
{
  if (lasts_for_the_program (source.object, given.kind))
    {
      declare_global (source, given.kind, actions->region.location);
      return;
    }
  if (DECL_P (source.object))
    {
      declared_note (source.object, given.kind);
      if (is_global_var (source.object)
          && !decl_function_context (source.object))
        actions->borrowed.push_back (source.object);
    }

  declared_variable variable = {};
  if (lang_GNU_Fortran () && creates (given.kind))
    variable = describe_declared (source);
  bool is_watched = variable.members && variable.bytes;
  if (is_watched)
    watch (actions, variable, source);

  bool only_creates
      = given.kind == CLAUSE_CREATE || given.kind == CLAUSE_DEVICE_RESIDENT;
  /* The device must see that the components are not allocated yet, and a
     device variable must have its type's default values.  */
  bool has_values
      = is_watched
        || (options.cuda && lang_GNU_Fortran () && VAR_P (source.object)
            && !is_descriptor (TREE_TYPE (source.object))
            && TREE_CODE (strip_array_types (TREE_TYPE (source.object)))
                   == RECORD_TYPE);
  if (!has_values || !only_creates)
    add_to_region (actions, given, given.kind, source);
  else if (!variable.is_holder)
    add_to_region (actions, given, CLAUSE_COPYIN, source);
}

void
expand_declare (const construct &directive, gimple_seq *seq)
{
  scope_actions actions = { directive, NULL, NULL, {} };
  actions.region.clauses = vNULL;
  for (const clause &given : directive.clauses)
    for (const operand &source : given.operands)
      if (!error_operand_p (source.object))
        declare_item (&actions, given, source);

  data_scope scope = data_scope_enter (actions.region, seq);
  gimple_seq_add_seq (seq, actions.begin);
  gimple_seq_add_seq (&actions.end, scope.leave);
  emit_guarded_body (directive.body, actions.end, seq);

  for (tree decl : actions.borrowed)
    declared_forget (decl);
  for (clause &single : actions.region.clauses)
    single.operands.release ();
  actions.region.clauses.release ();
}
