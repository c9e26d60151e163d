/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Trace pointers back to the objects that they lead into.

   A region's parameters are traced in the function around it, before any
   optimisation, so they come out the same at every -O level.  */

#include "alias/escape.h"
#include "gcc/variables.h"
#include "gcc/descriptor.h"
#include "gcc/statements.h"

static bool
precedes (const origin &left, const origin &right)
{
  auto key = [] (const origin &each) {
    return std::tie (each.kind, each.identity, each.function, each.low,
                     each.high, each.holders, each.member, each.is_static,
                     each.is_public, each.is_constant, each.is_scalar,
                     each.in_frame, each.is_in_region, each.escapes,
                     each.is_closed);
  };
  return key (left) < key (right);
}

static const origin *
intern (const origin &made)
{
  static std::set<origin, decltype (&precedes)> all (precedes);
  return &*all.insert (made).first;
}

static void
add (origin_set *set, const origin *more)
{
  if (!std::count (set->begin (), set->end (), more))
    set->push_back (more);
}

static void
add (origin_set *set, const origin_set &more)
{
  for (const origin *each : more)
    add (set, each);
}

origin_set
origins_unknown ()
{
  return { intern ({ ORIGIN_UNKNOWN }) };
}

/* No parameter has the number 0.  */
static std::vector<origin_set> numbered (1);
/* The variables around regions whose addresses escape, by identity.  */
static std::set<uintptr_t> escaped;
/* From then on, functions have variables that it does not know.  */
static bool regions_are_traced;
/* What the functions around regions store in their own variables.  */
static std::map<std::pair<uintptr_t, std::string>, origin_set> stored;

static int
number (const origin_set &origins)
{
  numbered.push_back (origins);
  return (int)numbered.size () - 1;
}

origin_set
origins_anywhere (const origin_set &origins)
{
  origin_set kept;
  for (const origin *each : origins)
    if (each->is_public)
      add (&kept, each);
    else if (each->kind == ORIGIN_OWNED && lang_GNU_Fortran ()
             && !each->is_in_region)
      {
        origin owned = *each;
        owned.holders = origins_anywhere (each->holders);
        owned.is_closed = false;
        add (&kept, intern (owned));
      }
    else
      add (&kept, origins_unknown ());
  return kept;
}

void
origins_forget (region_param *param)
{
  if (param->origins)
    param->origins = number (origins_anywhere (numbered[param->origins]));
}

/* The variable that REF lies in, as a decl or as a member of a frame; else
   null.  */
static tree
variable_of (tree ref)
{
  for (; handled_component_p (ref); ref = TREE_OPERAND (ref, 0))
    if (TREE_CODE (ref) == COMPONENT_REF
        && is_frame (DECL_CONTEXT (TREE_OPERAND (ref, 1))))
      return TREE_OPERAND (ref, 1);
  ref = start_of_ref (ref);
  return DECL_P (ref) ? ref : NULL_TREE;
}

/* Whether only its own function, and those nested in it, can name DECL.  */
static bool
is_local (tree decl)
{
  return TREE_CODE (decl) == FIELD_DECL || !is_global_var (decl)
         || (VAR_P (decl) && !TREE_PUBLIC (decl) && !DECL_EXTERNAL (decl)
             && lang_GNU_Fortran () && decl_function_context (decl));
}

static bool
is_in_initial_value (tree decl)
{
  varpool_node *node
      = VAR_P (decl) && is_global_var (decl) ? varpool_node::get (decl) : NULL;
  ipa_ref *use;
  for (unsigned index = 0; node && node->iterate_referring (index, use);
       index++)
    if (is_a<varpool_node *> (use->referring))
      return true;
  return false;
}

static uintptr_t
identity_of (tree decl)
{
  if (is_frame (TREE_TYPE (decl)))
    return 0;
  if (is_local (decl) || !VAR_P (decl))
    return DECL_UID (decl);
  varpool_node *node = varpool_node::get (decl);
  return (uintptr_t)DECL_ASSEMBLER_NAME (
      node ? node->ultimate_alias_target ()->decl : decl);
}

/* gfortran leaves no pointer restrict in the type of a target.  */
static bool
holds_restrict (tree type)
{
  type = strip_array_types (type);
  if (TREE_CODE (type) == RECORD_TYPE && lang_GNU_Fortran ())
    for (tree field = TYPE_FIELDS (type); field; field = DECL_CHAIN (field))
      if (holds_restrict (TREE_TYPE (field)))
        return true;
  return POINTER_TYPE_P (type) && TYPE_RESTRICT (type);
}

/* A Fortran address never leaves the component, or the variable of a common
   block, that it was taken of.  Narrow *PART to that of REF.  */
static void
narrow (origin *part, tree ref, tree variable)
{
  for (; handled_component_p (ref); ref = TREE_OPERAND (ref, 0))
    {
      HOST_WIDE_INT bit, bits;
      bool is_reversed;
      if (TREE_CODE (ref) == COMPONENT_REF
          && get_ref_base_and_extent_hwi (ref, &bit, &bits, &is_reversed)
                 == variable
          && bits > 0)
        {
          part->low = bit / BITS_PER_UNIT;
          part->high = CEIL (bit + bits, BITS_PER_UNIT);
          part->is_scalar = is_gimple_reg_type (TREE_TYPE (ref))
                            && TREE_CODE (TREE_TYPE (ref)) != COMPLEX_TYPE;
          return;
        }
    }
}

origin_tracer::origin_tracer (function *fn, const region *source)
    : fn (fn), source (source)
{
  if (lang_GNU_Fortran ())
    find_stores ();
}

const origin *
origin_tracer::of_variable (tree ref)
{
  tree decl = variable_of (ref), type = TREE_TYPE (decl);
  origin made = { ORIGIN_VARIABLE, identity_of (decl) };
  made.in_frame = TREE_CODE (decl) == FIELD_DECL || is_frame (type);
  made.is_static = !made.in_frame
                   && (TREE_CODE (decl) == CONST_DECL || is_global_var (decl));
  made.is_constant = made.is_static && TREE_READONLY (decl);
  made.is_public = !is_local (decl);
  made.is_scalar = is_gimple_reg_type (type);
  made.is_closed = holds_restrict (type) && !is_frame (type);
  if (!made.in_frame && !made.is_static)
    {
      made.function = DECL_UID (fn->decl);
      made.is_in_region = source != NULL;
    }
  bool is_walked_now = made.function && regions_are_traced;
  if (is_walked_now && !escapes.count (decl))
    {
      address_walk walk;
      walk.add_variable (fn, decl);
      escapes[decl] = walk.escapes;
    }
  if (is_walked_now)
    made.escapes = escapes[decl];
  else if (is_local (decl) && made.identity)
    made.escapes = escaped.count (made.identity)
                   || (made.in_frame && escaped.count (0))
                   || is_in_initial_value (decl);
  if (lang_GNU_Fortran () && !made.in_frame)
    narrow (&made, ref, decl);
  return intern (made);
}

origin_set
origin_tracer::of_parameter (tree decl)
{
  if (decl == fn->static_chain_decl)
    {
      origin frame = { ORIGIN_VARIABLE };
      frame.in_frame = true;
      return { intern (frame) };
    }
  bool is_restrict = lang_GNU_Fortran () && TYPE_RESTRICT (TREE_TYPE (decl));
  size_t index = 0;
  for (tree each = DECL_ARGUMENTS (fn->decl); source && each;
       each = DECL_CHAIN (each), index++)
    if (each == decl && source->params[index].origins)
      return numbered[source->params[index].origins];
    else if (each == decl)
      is_restrict = source->params[index].is_restrict;
  if (!POINTER_TYPE_P (TREE_TYPE (decl)))
    return origins_unknown ();
  origin made = { is_restrict ? ORIGIN_EXCLUSIVE : ORIGIN_INCOMING,
                  DECL_UID (decl), DECL_UID (fn->decl) };
  made.is_closed = is_restrict;
  return { intern (made) };
}

/* The name of the member that holds the pointer REF, or holds its descriptor;
   empty if there is none.  */
static std::string
member_name (tree ref)
{
  for (; TREE_CODE (ref) == COMPONENT_REF; ref = TREE_OPERAND (ref, 0))
    {
      tree field = TREE_OPERAND (ref, 1), type = DECL_CONTEXT (field);
      if (is_frame (type) || !DECL_NAME (field)
          || TREE_CODE (type) != RECORD_TYPE)
        break;
      if (!is_descriptor (type) && !id_equal (DECL_NAME (field), "_data"))
        return IDENTIFIER_POINTER (DECL_NAME (field));
    }
  return "";
}

/* In C, restrict speaks of a pointer in memory only while nothing moves it.  */
origin_set
origin_tracer::of_restrict_load (tree ref)
{
  if (!source || !TYPE_RESTRICT (TREE_TYPE (ref)))
    return origins_unknown ();
  origin made = { ORIGIN_OWNED };
  made.holders = of_ref (ref);
  const origin *first = made.holders.empty () ? NULL : made.holders[0];
  if (!first || first->is_in_region)
    return origins_unknown ();
  if (made.holders.size () == 1 && first->is_scalar && first->is_closed)
    {
      origin own = { ORIGIN_EXCLUSIVE, first->identity };
      own.is_closed = true;
      return { intern (own) };
    }
  made.member = member_name (ref);
  made.function = first->function;
  made.is_closed = true;
  /* A variable, such as a closure, may hold a copy of another one.  */
  for (const origin *holder : made.holders)
    made.is_closed
        &= holder->function == made.function
           && (holder->kind == ORIGIN_INCOMING
               || (holder->kind != ORIGIN_VARIABLE && holder->is_closed));
  if (made.member.empty () && !made.is_closed)
    return origins_unknown ();
  return { intern (made) };
}

/* REF is a pointer, or a record of them.  It is an allocatable's or a
   pointer's, unless gfortran has put an address there for its own ends.  */
origin_set
origin_tracer::of_fortran_load (tree ref)
{
  tree pointer = is_descriptor (TREE_TYPE (ref)) ? member (ref, "data") : ref;
  bool is_restrict = TYPE_RESTRICT (TREE_TYPE (pointer));
  origin made = { ORIGIN_OWNED };
  made.holders = of_ref (ref);
  if (POINTER_TYPE_P (TREE_TYPE (pointer)))
    made.member = member_name (pointer);
  made.is_closed = true;

  origin_set found;
  for (const origin *holder : made.holders)
    {
      made.is_closed &= holder->is_closed;
      made.is_in_region |= holder->is_in_region;
      if (holder->kind == ORIGIN_UNKNOWN
          || (holder->in_frame && !holder->identity))
        return origins_unknown ();
      if (holder->kind == ORIGIN_VARIABLE)
        add (&found, contents ({ holder->identity, made.member }));
    }
  add (&found, intern (made));
  if (!is_restrict)
    add (&found, intern ({ ORIGIN_TARGET }));
  return found;
}

origin_set
origin_tracer::of_load (tree ref)
{
  if (!POINTER_TYPE_P (TREE_TYPE (ref)))
    return origins_unknown ();
  if (is_frame (TREE_TYPE (TREE_TYPE (ref))) || is_member (ref, "__chain"))
    return of_parameter (fn->static_chain_decl);
  return lang_GNU_Fortran () ? of_fortran_load (ref) : of_restrict_load (ref);
}

/* The variables that REF lies in, where no load is needed to tell.  */
origin_set
origin_tracer::direct_holders (tree ref)
{
  while (!variable_of (ref))
    {
      tree pointer = start_of_ref (ref);
      if (TREE_CODE (pointer) != SSA_NAME)
        return {};
      if (SSA_NAME_IS_DEFAULT_DEF (pointer))
        return of_pointer (pointer);
      gimple *stmt = SSA_NAME_DEF_STMT (pointer);
      if (!is_gimple_assign (stmt) || gimple_vuse (stmt))
        return {};
      ref = gimple_assign_rhs1 (stmt);
      if (TREE_CODE (ref) == ADDR_EXPR)
        ref = TREE_OPERAND (ref, 0);
    }
  return { of_variable (ref) };
}

void
origin_tracer::find_stores ()
{
  basic_block block;
  FOR_EACH_BB_FN (block, fn)
    for_each_stmt (block, [&] (gimple *stmt) {
      tree target = gimple_get_lhs (stmt);
      if (!gimple_assign_single_p (stmt) || !gimple_vdef (stmt)
          || !contains_pointer (TREE_TYPE (target))
          || TREE_CODE (gimple_assign_rhs1 (stmt)) == CONSTRUCTOR
          || is_member (target, "_vptr"))
        return;
      bool is_one = POINTER_TYPE_P (TREE_TYPE (target))
                    || is_descriptor (TREE_TYPE (target));
      for (const origin *holder : direct_holders (target))
        if (holder->kind == ORIGIN_VARIABLE && !holder->is_public)
          stores.insert (
              { { holder->identity, is_one ? member_name (target) : "" },
                stmt });
    });
}

origin_set
origin_tracer::of_store (gimple *store)
{
  tree value = gimple_assign_rhs1 (store);
  if (!pending.insert (store).second)
    return {};
  origin_set found;
  for (const origin *each : POINTER_TYPE_P (TREE_TYPE (value))
                                ? of_pointer (value)
                                : of_fortran_load (value))
    /* By the time of a region, an allocation has an owner to stand for it.  */
    if (regions_are_traced || each->kind != ORIGIN_ALLOCATION
        || !holds_restrict (TREE_TYPE (gimple_assign_lhs (store))))
      found.push_back (each);
  pending.erase (store);
  return found;
}

/* What has been stored at WANTED.  A place with no member meets all.  */
origin_set
origin_tracer::contents (const place &wanted)
{
  auto meets = [&] (const place &other) {
    return wanted.second.empty () || other.second.empty ()
           || wanted.second == other.second;
  };
  origin_set found;
  place first = { wanted.first, "" };
  for (auto at = stored.lower_bound (first);
       at != stored.end () && at->first.first == wanted.first; ++at)
    if (meets (at->first))
      add (&found, at->second);
  for (auto at = stores.lower_bound (first);
       at != stores.end () && at->first.first == wanted.first; ++at)
    if (meets (at->first))
      add (&found, of_store (at->second));
  return found;
}

void
origin_tracer::collect_call (gcall *call, std::set<tree> *seen,
                             origin_set *found)
{
  bool is_fresh = gimple_call_return_flags (call) & ERF_NOALIAS;
  bool is_reallocation
      = gimple_call_fndecl (call)
        && fndecl_built_in_p (gimple_call_fndecl (call), BUILT_IN_REALLOC);
  if (is_fresh || is_reallocation)
    {
      tree name = gimple_call_lhs (call);
      origin made
          = { ORIGIN_ALLOCATION, SSA_NAME_VERSION (name), DECL_UID (fn->decl) };
      address_walk walk;
      walk.add_pointer (name);
      made.escapes = walk.escapes || walk.is_returned;
      made.is_in_region = regions_are_traced;
      add (found, intern (made));
    }
  else if (!gimple_call_builtin_p (call, BUILT_IN_ASSUME_ALIGNED))
    add (found, origins_unknown ());
  for (unsigned index = 0;
       (!is_fresh || is_reallocation) && index < gimple_call_num_args (call);
       index++)
    if (POINTER_TYPE_P (TREE_TYPE (gimple_call_arg (call, index))))
      collect (gimple_call_arg (call, index), seen, found);
}

void
origin_tracer::collect_ref (tree ref, std::set<tree> *seen, origin_set *found)
{
  tree start = start_of_ref (ref);
  if (variable_of (ref))
    add (found, of_variable (ref));
  else if (TREE_CODE (start) == SSA_NAME)
    collect (start, seen, found);
  else if (TREE_CODE (start) == STRING_CST)
    {
      origin text = { ORIGIN_VARIABLE, (uintptr_t)start };
      text.is_static = text.is_public = text.is_constant = true;
      add (found, intern (text));
    }
  else
    add (found, origins_unknown ());
}

/* Add to *FOUND all from which VALUE is computed.  It may be an integer, on the
   way to a pointer.  */
void
origin_tracer::collect (tree value, std::set<tree> *seen, origin_set *found)
{
  if (TREE_CODE (value) == ADDR_EXPR)
    return collect_ref (TREE_OPERAND (value, 0), seen, found);
  if (TREE_CODE (value) != SSA_NAME)
    return add (found,
                integer_zerop (value) ? origin_set () : origins_unknown ());
  if (!seen->insert (value).second)
    return;
  if (known.count (value))
    return add (found, known[value]);

  tree variable = SSA_NAME_VAR (value);
  gimple *stmt = SSA_NAME_DEF_STMT (value);
  /* restrict allows any pointer that is based on it.  */
  if (!source && !lang_GNU_Fortran () && variable
      && TYPE_RESTRICT (TREE_TYPE (variable)))
    add (found, origins_unknown ());
  if (SSA_NAME_IS_DEFAULT_DEF (value))
    {
      if (variable && TREE_CODE (variable) != VAR_DECL)
        add (found, of_parameter (variable));
    }
  else if (gcall *call = dyn_cast<gcall *> (stmt))
    collect_call (call, seen, found);
  else if (gimple_assign_load_p (stmt) && gimple_vuse (stmt))
    {
      /* A list leads back here through its holder.  */
      bool is_open = !pending.insert (stmt).second;
      add (found,
           is_open ? origins_unknown () : of_load (gimple_assign_rhs1 (stmt)));
      if (!is_open)
        pending.erase (stmt);
    }
  else if (is_a<gphi *> (stmt) || is_gimple_assign (stmt))
    {
      tree_code code
          = is_a<gphi *> (stmt) ? ERROR_MARK : gimple_assign_rhs_code (stmt);
      for_each_operand (stmt, [&] (tree operand, unsigned index) {
        if (operand == value || (code == POINTER_PLUS_EXPR && index != 1)
            || (code == COND_EXPR && index == 1))
          return;
        if (!POINTER_TYPE_P (TREE_TYPE (operand)))
          add (found, origins_unknown ());
        collect (handled_component_p (operand) ? start_of_ref (operand)
                                               : operand,
                 seen, found);
      });
    }
  else
    add (found, origins_unknown ());
}

origin_set
origin_tracer::of_pointer (tree pointer)
{
  std::set<tree> seen;
  origin_set found;
  bool is_outermost = pending.empty ();
  collect (pointer, &seen, &found);
  if (is_outermost && TREE_CODE (pointer) == SSA_NAME)
    known[pointer] = found;
  return found;
}

origin_set
origin_tracer::of_ref (tree ref)
{
  tree start = start_of_ref (ref);
  if (!variable_of (ref) && TREE_CODE (start) == SSA_NAME)
    return of_pointer (start);
  std::set<tree> seen;
  origin_set found;
  collect_ref (ref, &seen, &found);
  return found;
}

static void
find_escapes (function *fn)
{
  auto visit = [] (gimple *stmt) {
    for_each_operand (stmt, [&] (tree operand, unsigned index) {
      tree decl = TREE_CODE (operand) == ADDR_EXPR
                      ? variable_of (TREE_OPERAND (operand, 0))
                      : NULL_TREE;
      if (!decl || !is_local (decl) || escaped.count (identity_of (decl)))
        return;
      address_walk walk;
      walk.add_operand (stmt, index);
      if (walk.escapes || walk.is_returned)
        escaped.insert (identity_of (decl));
    });
  };
  basic_block block;
  FOR_EACH_BB_FN (block, fn)
    for_each_phi_and_stmt (block, visit);
}

void
origin_tracer::note_stores ()
{
  for (tree param = DECL_ARGUMENTS (fn->decl); param;
       param = DECL_CHAIN (param))
    if (!is_gimple_reg (param))
      stored[{ identity_of (param), "" }] = origins_unknown ();
  for (const auto &store : stores)
    {
      origin_set values = of_store (store.second);
      add (&stored[store.first], values);
    }
}

origin_set
origin_tracer::of_argument (tree argument, const region_param &param)
{
  if (param.is_own_copy)
    {
      origin made = { ORIGIN_ALLOCATION, (uintptr_t)&param };
      made.escapes = false;
      return { intern (made) };
    }
  if (!param.restrict_variable)
    return of_pointer (argument);
  origin made = { ORIGIN_EXCLUSIVE, identity_of (param.restrict_variable) };
  if (auto_var_in_fn_p (param.restrict_variable, fn->decl))
    made.function = DECL_UID (fn->decl);
  made.is_closed = true;
  return { intern (made) };
}

void
origin_tracer::trace_call (gcall *call, region *called)
{
  for (size_t index = CONTROL_PARAMS; index < called->params.size (); index++)
    {
      region_param &param = called->params[index];
      tree argument = gimple_call_arg (call, index);
      if (POINTER_TYPE_P (TREE_TYPE (argument)))
        {
          /* A cleanup's code is copied to each way out.  */
          origin_set all = numbered[param.origins];
          add (&all, of_argument (argument, param));
          param.origins = number (all);
        }
    }
}

void
origins_trace_regions ()
{
  std::vector<cgraph_node *> nodes;
  cgraph_node *node;
  auto calls_region = [] (cgraph_node *caller) {
    for (cgraph_edge *call = caller->callees; call; call = call->next_callee)
      if (region_of_function (call->callee->decl))
        return true;
    return false;
  };
  /* Only C++ has no nested functions.  */
  FOR_EACH_FUNCTION_WITH_GIMPLE_BODY (node)
    if (!lang_GNU_CXX () || calls_region (node))
      nodes.push_back (node);
  for (cgraph_node *each : nodes)
    find_escapes (DECL_STRUCT_FUNCTION (each->decl));

  /* A nested function may load what its parent stored, and store that again,
     and Fortran nests one deep.  */
  for (int round = 0; round < 2 && lang_GNU_Fortran (); round++)
    for (cgraph_node *each : nodes)
      if (!region_of_function (each->decl))
        origin_tracer (DECL_STRUCT_FUNCTION (each->decl), NULL).note_stores ();

  for (cgraph_node *each : nodes)
    if (calls_region (each))
      {
        origin_tracer tracer (DECL_STRUCT_FUNCTION (each->decl), NULL);
        for (cgraph_edge *call = each->callees; call; call = call->next_callee)
          if (region *called = region_of_function (call->callee->decl))
            tracer.trace_call (call->call_stmt, called);
      }
  regions_are_traced = true;
}
