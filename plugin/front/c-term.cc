/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Recover a directive's terms from the arguments of its marker.

   In: addresses of objects, and expressions, as GCC's parser left them.  Out:
   the trees that ir/node.h asks for.  */

#include "front/c-parts.h"

/* The object at ADDRESS; null for a named constant.  */
static tree
object_at (tree address)
{
  address = c_fully_fold (address, false, NULL);
  if (!POINTER_TYPE_P (TREE_TYPE (address)))
    return NULL_TREE;
  tree type = TREE_TYPE (TREE_TYPE (address)), inner = address;
  STRIP_NOPS (inner);
  if (DECL_P (inner) && TREE_CODE (TREE_TYPE (inner)) == REFERENCE_TYPE)
    return inner;
  if (TREE_CODE (inner) != ADDR_EXPR)
    return build1 (INDIRECT_REF, type, address);

  tree object = TREE_OPERAND (inner, 0);
  if (TREE_CODE (object) == TARGET_EXPR)
    {
      object = c_fully_fold (TARGET_EXPR_INITIAL (object), false, NULL);
      tree value = tree_strip_nop_conversions (object);
      if (TREE_CODE (value) == PARM_DECL)
        object = value;
    }
  bool is_constant = c_dialect_cxx () && !POINTER_TYPE_P (TREE_TYPE (object))
                     && !AGGREGATE_TYPE_P (TREE_TYPE (object))
                     && CONSTANT_CLASS_P (fold_for_warn (object));
  return is_constant ? NULL_TREE : object;
}

/* Whether the clause KIND is about a pointer itself, when it names one.  */
static bool
wants_pointer (clause_kind kind)
{
  return kind == CLAUSE_DEVICEPTR || kind == CLAUSE_ATTACH
         || kind == CLAUSE_DETACH || kind == CLAUSE_USE_DEVICE
         || kind == CLAUSE_PRIVATE || kind == CLAUSE_FIRSTPRIVATE;
}

static const parsed_operand &
operand_of (const directive *parsed, size_t number)
{
  const parsed_clause &clause = parsed->clauses[parsed->terms[number].clause];
  return *std::lower_bound (clause.operands,
                            clause.operands + clause.operand_count, number,
                            [] (const parsed_operand &item, size_t wanted) {
                              return size_t (item.object) < wanted;
                            });
}

static tree
resolve_object (const directive *parsed, size_t number, tree address,
                location_t location)
{
  const parsed_clause &clause = parsed->clauses[parsed->terms[number].clause];
  const parsed_operand &item = operand_of (parsed, number);
  tree object = c_marker_passes_value (parsed->terms[number])
                    ? c_fully_fold (address, false, NULL)
                    : object_at (address);
  if (!object)
    return NULL_TREE;
  bool is_this = strcmp (parsed->terms[number].text, "this") == 0;
  if (TREE_CODE (object) == FUNCTION_DECL
      || (item.rank == 0 && !is_this && !DECL_P (object)
          && !REFERENCE_CLASS_P (object)))
    {
      error_at (location, "%qs in the %qs clause is not a variable", item.text,
                clause.name);
      return error_mark_node;
    }

  bool has_length = item.rank > 0 && item.section[0].length != NO_TERM;
  if (has_length || (item.rank == 0 && wants_pointer (clause.kind)))
    return object;
  if (is_this && c_dialect_cxx ())
    return node_object_with_extent (object, size_one_node);
  if (TREE_CODE (object) != PARM_DECL)
    return object;
  if (tree extent = c_extent_of (object))
    return node_object_with_extent (object, extent);
  if (c_dialect_cxx () && DECL_ARRAY_PARAMETER_P (object)
      && DECL_TEMPLATE_INFO (DECL_CONTEXT (object))
      && clause.kind != CLAUSE_PRESENT)
    {
      sorry_at (location,
                "the extent of a template%'s array parameter is not known; "
                "write %<%s[0:n]%> in the %qs clause",
                parsed->terms[number].text, clause.name);
      return error_mark_node;
    }
  return object;
}

static tree
resolve_value (const directive *parsed, const term &item, tree value,
               location_t location)
{
  tree type = TREE_TYPE (value);
  if (!INTEGRAL_TYPE_P (type))
    {
      error_at (location, "%qs in the %qs clause is not an integer", item.text,
                parsed->clauses[item.clause].name);
      return error_mark_node;
    }
  tree constant = item.kind == TERM_CONSTANT && !c_dialect_cxx ()
                      ? c_fully_fold (value, true, NULL)
                      : fold_for_warn (value);
  if (TREE_CODE (constant) == INTEGER_CST)
    return constant;
  /* The marker's own cleanup point, for C++'s temporaries, goes with it.  */
  return c_dialect_cxx () ? fold_build_cleanup_point_expr (type, value)
                          : c_fully_fold (value, false, NULL);
}

bool
c_terms_resolve (const directive *parsed, location_t location, tree *arguments,
                 vec<tree> *terms)
{
  for (size_t number = 0; number < parsed->term_count; number++)
    {
      const term &item = parsed->terms[number];
      tree argument = arguments[number];
      if (error_operand_p (argument))
        return false;
      terms->safe_push (
          item.kind == TERM_OBJECT
              ? resolve_object (parsed, number, argument, location)
              : resolve_value (parsed, item, argument, location));
      if (terms->last () == error_mark_node)
        return false;
    }
  return true;
}
