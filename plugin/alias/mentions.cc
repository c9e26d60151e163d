/* Note each function's mentions of variables, while it is still GENERIC.  */

#include "alias/mentions.h"
#include "gcc/keep.h"

namespace
{
typedef std::set<unsigned> decl_set; /* By DECL_UID.  */

/* Functions, and variables that are not the function's own.  */
struct mentions
{
  decl_set named, changed;
};
}

static std::map<unsigned, mentions> functions;
static decl_set assigned, kept, lent, named_elsewhere;
static std::map<unsigned, std::vector<tree>> selectors;

/* The variable of which VALUE is the address, or that of a part; or null.  */
static tree
addressed_variable (tree value)
{
  STRIP_NOPS (value);
  tree base = TREE_CODE (value) == ADDR_EXPR
                  ? get_base_address (TREE_OPERAND (value, 0))
                  : NULL_TREE;
  base = base ? tree_strip_any_location_wrapper (base) : NULL_TREE;
  return base && DECL_P (base) ? base : NULL_TREE;
}

/* Whether the callee of CALL is likely to keep its argument INDEX: a
   constructor is, and so is a Fortran procedure whose dummy is a target.  */
static bool
may_keep (tree call, int index)
{
  tree callee = get_callee_fndecl (call);
  if (!callee || !lang_GNU_Fortran ())
    return callee && DECL_CXX_CONSTRUCTOR_P (callee);
  tree formal = DECL_ARTIFICIAL (callee)
                    ? NULL_TREE
                    : chain_index (index, TYPE_ARG_TYPES (TREE_TYPE (callee)));
  return formal && POINTER_TYPE_P (TREE_VALUE (formal))
         && !TYPE_RESTRICT (TREE_VALUE (formal));
}

/* REFERENCE starts as ADDRESS.  A call stands for the object that it is on.  */
static void
note_reference (tree reference, tree address)
{
  std::vector<tree> path;
  while (address && EXPR_P (address))
    {
      if (TREE_CODE (address) == COMPONENT_REF)
        path.push_back (TREE_OPERAND (address, 1));
      address = TREE_CODE (address) != CALL_EXPR ? TREE_OPERAND (address, 0)
                : call_expr_nargs (address)      ? CALL_EXPR_ARG (address, 0)
                                                 : NULL_TREE;
    }
  path.push_back (address);
  std::reverse (path.begin (), path.end ());
  if (address && DECL_P (address) && address != reference)
    mentions_note_selector (reference, path);
}

static bool
is_local_reference (tree node)
{
  return lang_GNU_CXX () && VAR_P (node)
         && TREE_CODE (TREE_TYPE (node)) == REFERENCE_TYPE;
}

namespace
{
struct walker
{
  tree function;
  mentions &own;
  hash_set<tree> visited, arguments;

  explicit walker (tree function_)
      : function (function_), own (functions[DECL_UID (function_)])
  {
  }

  void
  note_change (tree decl)
  {
    if (!auto_var_in_fn_p (decl, function))
      own.changed.insert (DECL_UID (decl));
    assigned.insert (DECL_UID (decl));
  }
  void note (tree node);
};
}

void
walker::note (tree node)
{
  tree_code code = TREE_CODE (node);
  if (code == MODIFY_EXPR || code == INIT_EXPR
      || (code >= PREDECREMENT_EXPR && code <= POSTINCREMENT_EXPR))
    {
      tree target = tree_strip_any_location_wrapper (TREE_OPERAND (node, 0));
      if (DECL_P (target))
        note_change (target);
      if (is_local_reference (target))
        note_reference (target, TREE_OPERAND (node, 1));
    }
  else if (code == CALL_EXPR)
    {
      for (int index = 0; index < call_expr_nargs (node); index++)
        if (!may_keep (node, index))
          arguments.add (
              tree_strip_nop_conversions (CALL_EXPR_ARG (node, index)));
    }
  else if (tree variable
           = code == ADDR_EXPR ? addressed_variable (node) : NULL_TREE)
    {
      (arguments.contains (node) ? lent : kept).insert (DECL_UID (variable));
      note_change (variable);
    }
  else if (DECL_P (node) && !auto_var_in_fn_p (node, function))
    {
      own.named.insert (DECL_UID (node));
      named_elsewhere.insert (DECL_UID (node));
    }
  else if (is_local_reference (node) && DECL_INITIAL (node))
    note_reference (node, DECL_INITIAL (node));
}

void
mentions_note_function (tree function)
{
  walker state (function);
  auto visit = [] (tree *node, int *walk_subtrees, void *data) -> tree {
    *walk_subtrees = !TYPE_P (*node);
    ((walker *)data)->note (*node);
    return NULL_TREE;
  };
  walk_tree (&DECL_SAVED_TREE (function), visit, &state, &state.visited);
  /* GCC gives no event for the nested functions of GNU C.  */
  cgraph_node *node = lang_GNU_C () ? cgraph_node::get (function) : NULL;
  for (node = node ? first_nested_function (node) : NULL; node;
       node = next_nested_function (node))
    mentions_note_function (node->decl);
}

void
mentions_note_selector (tree name, const std::vector<tree> &path)
{
  for (tree part : path)
    keep (part);
  selectors[DECL_UID (name)] = path;
}

std::vector<tree>
path_of (tree decl)
{
  auto selector = selectors.find (DECL_UID (decl));
  if (selector != selectors.end ())
    {
      std::vector<tree> path = path_of (selector->second[0]);
      path.insert (path.end (), selector->second.begin () + 1,
                   selector->second.end ());
      return path;
    }
  tree value = DECL_HAS_VALUE_EXPR_P (decl) ? DECL_VALUE_EXPR (decl) : decl;
  if (TREE_CODE (value) == COMPONENT_REF && DECL_P (TREE_OPERAND (value, 0)))
    return { TREE_OPERAND (value, 0), TREE_OPERAND (value, 1) };
  return { decl };
}

/* A global may be a target, or stand in an initial value.  */
bool
may_be_pointed_to (tree decl)
{
  static std::map<unsigned, bool> answers;
  unsigned uid = DECL_UID (decl);
  return answers
      .emplace (uid, kept.count (uid)
                         || (is_global_var (decl) && TREE_ADDRESSABLE (decl)
                             && !lent.count (uid)))
      .first->second;
}

bool
may_be_derived (tree decl)
{
  return TREE_CODE (decl) != PARM_DECL || assigned.count (DECL_UID (decl));
}

bool
is_named_elsewhere (tree decl)
{
  return named_elsewhere.count (DECL_UID (decl));
}

static bool
is_reached (tree decl, const std::set<tree> &callees, decl_set mentions::*kind)
{
  decl_set seen;
  std::vector<unsigned> pending;
  for (tree callee : callees)
    pending.push_back (DECL_UID (callee));
  while (!pending.empty ())
    {
      auto function = functions.find (pending.back ());
      pending.pop_back ();
      if (function == functions.end ())
        continue;
      if ((function->second.*kind).count (DECL_UID (decl)))
        return true;
      for (unsigned named : function->second.named)
        if (seen.insert (named).second)
          pending.push_back (named);
    }
  return false;
}

bool
is_named_by (tree decl, const std::set<tree> &callees)
{
  return is_reached (decl, callees, &mentions::named);
}

bool
is_changed_by (tree decl, const std::set<tree> &callees)
{
  return is_reached (decl, callees, &mentions::changed);
}
