/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Tie a loop directive of C or C++ to its "for" statements.

   In: the statement after the directive.  Out: the same, with a node around the
   body of each associated loop, and with private indices.  */

#include "front/c-parts.h"

/* Append to LOOPS the "for" statements that STATEMENT runs unconditionally.  */
static void
find_loops (tree statement, vec<tree> *loops)
{
  switch (statement ? TREE_CODE (statement) : ERROR_MARK)
    {
    case FOR_STMT:
      loops->safe_push (statement);
      break;
    case STATEMENT_LIST:
      for (tree inner : tsi_range (statement))
        find_loops (inner, loops);
      break;
    case BIND_EXPR:
      find_loops (BIND_EXPR_BODY (statement), loops);
      break;
    case CLEANUP_STMT:
    case CLEANUP_POINT_EXPR:
    case TRY_FINALLY_EXPR:
      find_loops (TREE_OPERAND (statement, 0), loops);
      break;
    default:
      break;
    }
}

struct header_walk
{
  tree innermost_body;
  hash_set<tree> written;
};

/* An iterator is stepped through its address.  */
static tree
note_header_writes (tree *place, int *walk_inside, void *data)
{
  header_walk *walk = static_cast<header_walk *> (data);
  tree_code code = TREE_CODE (*place);
  *walk_inside = *place != walk->innermost_body;
  if (*walk_inside
      && (code == MODIFY_EXPR || code == ADDR_EXPR || code == PREINCREMENT_EXPR
          || code == PREDECREMENT_EXPR || code == POSTINCREMENT_EXPR
          || code == POSTDECREMENT_EXPR))
    {
      tree target = tree_strip_any_location_wrapper (TREE_OPERAND (*place, 0));
      if (DECL_P (target) && TREE_CODE (TREE_TYPE (target)) != ARRAY_TYPE)
        walk->written.add (target);
    }
  return NULL_TREE;
}

/* The body must see what the loops' headers set, such as their indices.  Those
   variables are private as they are, so take them out of any private clause. */
static void
spare_indices (const directive *parsed, vec<tree> *terms, tree statement,
               tree innermost_body)
{
  header_walk walk;
  walk.innermost_body = innermost_body;
  walk_tree_without_duplicates (&statement, note_header_writes, &walk);
  for (size_t index = 0; index < parsed->term_count; index++)
    if (parsed->terms[index].kind == TERM_OBJECT && (*terms)[index]
        && parsed->clauses[parsed->terms[index].clause].kind == CLAUSE_PRIVATE
        && walk.written.contains ((*terms)[index]))
      (*terms)[index] = NULL_TREE;
}

static tree
is_node (tree *place, int *, void *wanted)
{
  return *place == wanted ? *place : NULL_TREE;
}

static tree
leaves_early (tree *place, int *walk_inside, void *)
{
  tree_code code = TREE_CODE (*place);
  *walk_inside = code != FOR_STMT && code != WHILE_STMT && code != DO_STMT
                 && code != SWITCH_STMT;
  return code == BREAK_STMT || code == GOTO_EXPR ? *place : NULL_TREE;
}

/* Return the statement before LOOP, which is its "init" if it has one.  */
static tree
find_init (tree *place, int *, void *loop)
{
  tree previous = NULL_TREE;
  if (TREE_CODE (*place) != STATEMENT_LIST)
    return NULL_TREE;
  for (tree statement : tsi_range (*place))
    if (statement == loop)
      return previous;
    else if (TREE_CODE (statement) != DEBUG_BEGIN_STMT)
      previous = statement;
  return NULL_TREE;
}

/* The local variable to which INIT gives a new value, or null.  */
static tree
assigned_variable (tree init)
{
  while (TREE_CODE (init) == CLEANUP_POINT_EXPR || TREE_CODE (init) == EXPR_STMT
         || CONVERT_EXPR_P (init))
    init = TREE_OPERAND (init, 0);
  if (TREE_CODE (init) != MODIFY_EXPR)
    return NULL_TREE;
  tree target = tree_strip_any_location_wrapper (TREE_OPERAND (init, 0));
  return VAR_P (target) && auto_var_in_fn_p (target, current_function_decl)
                 && !DECL_HAS_VALUE_EXPR_P (target)
                 && !walk_tree_without_duplicates (&TREE_OPERAND (init, 1),
                                                   is_node, target)
             ? target
             : NULL_TREE;
}

struct renaming
{
  tree from, to;
  hash_set<tree> visited;
};

/* A variable is met many times, so walk_tree's own set will not do.  */
static tree
replace_variable (tree *place, int *walk_inside, void *data)
{
  renaming *names = static_cast<renaming *> (data);
  if (*place == names->from)
    *place = names->to;
  *walk_inside = !names->visited.add (*place);
  return NULL_TREE;
}

/* Give LOOP, if it starts "for (i = 0;", an "i" of its own, declared around
   *STATEMENT.  A loop that can end early is a search, whose index users read
   afterwards.  */
static void
privatise_index (tree *statement, tree loop)
{
  tree init = walk_tree_without_duplicates (statement, find_init, loop);
  tree index = init ? assigned_variable (init) : NULL_TREE;
  if (!index || !walk_tree_without_duplicates (&FOR_EXPR (loop), is_node, index)
      || walk_tree_without_duplicates (&FOR_BODY (loop), leaves_early, NULL))
    return;
  tree own = build_decl (DECL_SOURCE_LOCATION (index), VAR_DECL,
                         DECL_NAME (index), TREE_TYPE (index));
  DECL_CONTEXT (own) = current_function_decl;
  TREE_ADDRESSABLE (own) = TREE_ADDRESSABLE (index);
  TREE_USED (own) = DECL_READ_P (own) = DECL_IGNORED_P (own) = 1;
  renaming names;
  names.from = index;
  names.to = own;
  walk_tree (&init, replace_variable, &names, NULL);
  walk_tree (&loop, replace_variable, &names, NULL);
  *statement = build3 (BIND_EXPR, void_type_node, own, *statement, NULL_TREE);
  TREE_SIDE_EFFECTS (*statement) = 1;
}

/* Fill NEST with the COUNT loops that start in STATEMENT.  */
static bool
find_nest (const directive *parsed, location_t location, tree statement,
           unsigned count, vec<tree> *nest)
{
  for (unsigned depth = 0; depth < count; depth++)
    {
      find_loops (depth ? FOR_BODY (nest->last ()) : statement, nest);
      if (nest->length () == depth + 1)
        continue;
      if (depth == 0)
        error_at (location, "%qs must be followed by one %<for%> loop",
                  parsed->name);
      else
        error_at (location,
                  "the %qs clause needs %u nested %<for%> loops, each the only "
                  "loop in the one before",
                  directive_find (parsed, CLAUSE_COLLAPSE) ? "collapse"
                                                           : "tile",
                  count);
      return false;
    }
  return true;
}

tree
c_loop_associate (const directive *parsed, location_t location,
                  vec<tree> *terms, tree statement)
{
  unsigned count = node_loop_count (parsed, location, *terms);
  auto_vec<tree> nest;
  if (!find_nest (parsed, location, statement, count, &nest))
    return statement;
  spare_indices (parsed, terms, statement, FOR_BODY (nest.last ()));
  for (unsigned depth = count; depth-- > 0;)
    {
      tree loop = nest[depth];
      FOR_BODY (loop)
          = node_build_loop (parsed, location, *terms, FOR_BODY (loop), depth,
                             count, EXPR_LOCATION (loop));
      privatise_index (depth ? &FOR_BODY (nest[depth - 1]) : &statement, loop);
    }
  return statement;
}
