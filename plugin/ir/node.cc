/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Encode a directive as a GENERIC node, and decode it as a construct.

   The node is an OACC_DATA, which every front end copies, folds and lowers
   without looking inside.  Each of its clauses merely holds one tree: first the
   fields of enum field, then the terms.  */

#include "ir/node.h"
#include "ir/cache.h"
#include "ir/construct.h"

enum field
{
  FIELD_TEXT,
  FIELD_LANGUAGE,
  FIELD_LOOP_COUNT, /* 0 unless the node wraps a loop's body.  */
  FIELD_LOOP_DEPTH,
  FIELD_HAS_BODY,
  FIELD_FIRST_TERM
};

/* Far more than any nest that people write.  */
static const unsigned max_loop_count = 64;

const directive *
node_parse (const char *text, directive_language language, location_t location)
{
  static std::map<std::pair<directive_language, std::string>, directive *> seen;
  directive *&parsed = seen[{ language, text }];
  char message[DIRECTIVE_ERROR_SIZE];
  if (!parsed && !(parsed = directive_parse (text, language, message)))
    error_at (location, "%s", message);
  if (parsed && parsed->kind == DIRECTIVE_CACHE)
    cache_note (parsed, location);
  return parsed;
}

tree
node_object_with_extent (tree object, tree length)
{
  return tree_cons (NULL_TREE, object, build_tree_list (NULL_TREE, length));
}

/* Whether CLAUSE belongs to the loop part of PARSED, if FOR_LOOP, or else to
   the rest.  */
static bool
belongs (const directive *parsed, const parsed_clause &clause, bool for_loop)
{
  if (clause_is_unused (&clause))
    return false;
  if (!parsed->combined || clause.kind == CLAUSE_REDUCTION)
    return true;
  bool is_loop_clause
      = clause.kind == CLAUSE_PRIVATE
        || (clause.kind >= CLAUSE_COLLAPSE && clause.kind <= CLAUSE_TILE);
  return is_loop_clause == for_loop;
}

/* The runtime will be given the address of OBJECT, unless the data lies behind
   it, as it does for a C pointer that only present clauses name.  The
   gimplifier must know that before it meets the variable.  */
static void
mark_object_addressable (tree object, bool has_section)
{
  if (TREE_CODE (object) == TREE_VEC)
    for (int index = 0; index < TREE_VEC_LENGTH (object); index++)
      mark_object_addressable (TREE_VEC_ELT (object, index), false);
  else if (TREE_CODE (object) != TREE_LIST
           && !(DECL_P (object) && POINTER_TYPE_P (TREE_TYPE (object))
                && (has_section
                    || TREE_CODE (TREE_TYPE (object)) == REFERENCE_TYPE)))
    {
      while (handled_component_p (object))
        object = TREE_OPERAND (object, 0);
      if (VAR_P (object) || TREE_CODE (object) == PARM_DECL
          || TREE_CODE (object) == RESULT_DECL)
        TREE_ADDRESSABLE (object) = 1;
    }
}

static void
mark_operands_addressable (const directive *parsed, const vec<tree> &terms)
{
  for (size_t index = 0; index < parsed->clause_count; index++)
    {
      const parsed_clause &clause = parsed->clauses[index];
      if (clause.kind == CLAUSE_PRIVATE || clause.kind == CLAUSE_FIRSTPRIVATE
          || clause.kind == CLAUSE_REDUCTION || clause.kind == CLAUSE_DEVICEPTR
          || clause.kind == CLAUSE_CACHE)
        continue;
      for (size_t item = 0; item < clause.operand_count; item++)
        if (tree object = terms[clause.operands[item].object])
          mark_object_addressable (object, clause.operands[item].rank != 0
                                               || (clause.kind == CLAUSE_PRESENT
                                                   && !lang_GNU_Fortran ()));
    }
}

static tree
encode (const directive *parsed, location_t location, const vec<tree> &terms,
        tree body, unsigned depth, unsigned count, location_t loop_location)
{
  auto_vec<tree> fields;
  fields.safe_push (
      build_string_literal (strlen (parsed->text) + 1, parsed->text));
  for (unsigned number : { unsigned (parsed->language), count, depth,
                           unsigned (body != NULL_TREE) })
    fields.safe_push (build_int_cst (unsigned_type_node, number));
  for (size_t index = 0; index < parsed->term_count; index++)
    {
      const parsed_clause &clause
          = parsed->clauses[parsed->terms[index].clause];
      bool keep = terms[index] && belongs (parsed, clause, count != 0);
      fields.safe_push (keep ? unshare_expr (terms[index]) : void_node);
    }

  tree holders = NULL_TREE;
  while (!fields.is_empty ())
    {
      tree holder = build_omp_clause (loop_location, OMP_CLAUSE_ASYNC);
      OMP_CLAUSE_ASYNC_EXPR (holder) = fields.pop ();
      OMP_CLAUSE_CHAIN (holder) = holders;
      holders = holder;
    }
  tree node = build2_loc (location, OACC_DATA, void_type_node,
                          body ? body : build_empty_stmt (location), holders);
  TREE_SIDE_EFFECTS (node) = 1;
  return node;
}

tree
node_build (const directive *parsed, location_t location,
            const vec<tree> &terms, tree body)
{
  mark_operands_addressable (parsed, terms);
  return encode (parsed, location, terms, body, 0, 0, location);
}

tree
node_build_loop (const directive *parsed, location_t location,
                 const vec<tree> &terms, tree body, unsigned depth,
                 unsigned count, location_t loop_location)
{
  return encode (parsed, location, terms,
                 body ? body : build_empty_stmt (loop_location), depth, count,
                 loop_location);
}

/* VALUE, which the clause NAME needs to be a constant from 1 to MAXIMUM.  */
static unsigned
small_constant (tree value, unsigned maximum, const char *name,
                location_t location)
{
  if (value)
    STRIP_NOPS (value);
  if (value && tree_fits_uhwi_p (value) && !integer_zerop (value)
      && tree_to_uhwi (value) <= maximum)
    return tree_to_uhwi (value);
  /* A node is read several times.  */
  static std::set<std::pair<location_t, std::string>> refused;
  if (refused.insert ({ location, name }).second)
    error_at (location, "the %qs clause needs a constant from 1 to %u", name,
              maximum);
  return 1;
}

unsigned
node_loop_count (const directive *parsed, location_t location,
                 const vec<tree> &terms)
{
  unsigned count = 1;
  if (const parsed_clause *collapse = directive_find (parsed, CLAUSE_COLLAPSE))
    count = small_constant (terms[collapse->values[0]], max_loop_count,
                            "collapse", location);
  if (const parsed_clause *tile = directive_find (parsed, CLAUSE_TILE))
    count = MAX (count, tile->value_count);
  return count;
}

static tree
term_tree (const vec<tree> &terms, int number)
{
  return number == NO_TERM || terms[number] == void_node ? NULL_TREE
                                                         : terms[number];
}

/* C++ turns a class parameter into a reference late, and adds a "*" to each
   use.  */
static tree
whole_variable (tree object)
{
  if (!INDIRECT_REF_P (object))
    return object;
  tree pointer = TREE_OPERAND (object, 0);
  bool by_reference
      = (TREE_CODE (pointer) == PARM_DECL || TREE_CODE (pointer) == RESULT_DECL)
        && DECL_BY_REFERENCE (pointer)
        && TREE_CODE (TREE_TYPE (pointer)) == REFERENCE_TYPE;
  return by_reference ? pointer : object;
}

static subscript
decode_subscript (const directive *parsed, const parsed_subscript &from,
                  const vec<tree> &terms)
{
  subscript range
      = { term_tree (terms, from.lower), term_tree (terms, from.length),
          term_tree (terms, from.upper), term_tree (terms, from.stride) };
  if (from.is_index && parsed->language == LANGUAGE_C)
    range.length = integer_one_node;
  else if (from.is_index)
    range.upper = unshare_expr (range.lower);
  return range;
}

static void
decode_operand (const directive *parsed, const parsed_operand &from,
                const vec<tree> &terms, vec<operand> *operands)
{
  tree object = term_tree (terms, from.object);
  if (!object)
    return;
  if (TREE_CODE (object) == TREE_VEC)
    {
      for (int index = 0; index < TREE_VEC_LENGTH (object); index++)
        operands->safe_push (
            { from.text, TREE_VEC_ELT (object, index), vNULL });
      return;
    }

  operand item = { from.text, object, vNULL };
  for (size_t index = 0; index < from.rank; index++)
    item.section.safe_push (
        decode_subscript (parsed, from.section[index], terms));
  if (TREE_CODE (object) == TREE_LIST)
    {
      item.object = TREE_VALUE (object);
      if (item.section.is_empty ())
        item.section.safe_push ({});
      subscript &first = item.section[0];
      tree extent = fold_convert (ssizetype, TREE_VALUE (TREE_CHAIN (object)));
      if (!first.length && first.lower)
        first.length = fold_build2 (
            MINUS_EXPR, ssizetype, extent,
            fold_convert (ssizetype, unshare_expr (first.lower)));
      else if (!first.length)
        first.length = extent;
    }
  item.object = whole_variable (item.object);
  operands->safe_push (item);
}

static clause
decode_clause (const directive *parsed, const parsed_clause &from,
               const vec<tree> &terms, location_t location)
{
  clause decoded = {};
  decoded.kind = from.kind;
  decoded.modifiers = from.modifiers;
  decoded.op = from.op;
  decoded.device_types = from.device_types;
  decoded.device_number = term_tree (terms, from.device_number);
  if (from.dimension != NO_TERM)
    decoded.dimension = small_constant (term_tree (terms, from.dimension), 3,
                                        "gang (dim:)", location);
  for (size_t index = 0; index < from.operand_count; index++)
    decode_operand (parsed, from.operands[index], terms, &decoded.operands);
  for (size_t index = 0; index < from.value_count; index++)
    decoded.values.safe_push (term_tree (terms, from.values[index]));
  return decoded;
}

bool
construct_from_tree (tree node, construct *out)
{
  if (TREE_CODE (node) != OACC_DATA)
    return false;
  auto_vec<tree> fields;
  for (tree holder = OACC_DATA_CLAUSES (node); holder;
       holder = OMP_CLAUSE_CHAIN (holder))
    fields.safe_push (OMP_CLAUSE_OPERAND (holder, 0));
  const char *text = fields.length () >= FIELD_FIRST_TERM
                         ? c_getstr (fields[FIELD_TEXT])
                         : NULL;
  if (!text)
    return false;

  *out = {};
  out->location = EXPR_LOCATION (node);
  const directive *parsed = node_parse (
      text, directive_language (tree_to_uhwi (fields[FIELD_LANGUAGE])),
      out->location);
  out->loop_count = tree_to_uhwi (fields[FIELD_LOOP_COUNT]);
  out->loop_depth = tree_to_uhwi (fields[FIELD_LOOP_DEPTH]);
  out->loop_location = OMP_CLAUSE_LOCATION (OACC_DATA_CLAUSES (node));
  out->kind = out->loop_count ? DIRECTIVE_LOOP : parsed->kind;
  out->combined = parsed->combined;
  if (integer_onep (fields[FIELD_HAS_BODY]))
    out->body = OACC_DATA_BODY (node) ? OACC_DATA_BODY (node)
                                      : build_empty_stmt (out->location);

  fields.block_remove (0, FIELD_FIRST_TERM);
  for (size_t index = 0; index < parsed->clause_count; index++)
    {
      const parsed_clause &each = parsed->clauses[index];
      if (!belongs (parsed, each, out->loop_count != 0))
        continue;
      clause decoded = decode_clause (parsed, each, fields, out->location);
      if (!each.dropped)
        out->clauses.safe_push (decoded);
      if (!each.dropped_on_cpu)
        out->cpu_clauses.safe_push (decoded);
    }
  return true;
}

construct
construct_on_cpu (const construct &directive)
{
  construct other = directive;
  other.clauses = directive.cpu_clauses;
  return other;
}

const clause *
construct_find (const construct &directive, clause_kind kind)
{
  for (const clause &candidate : directive.clauses)
    if (candidate.kind == kind)
      return &candidate;
  return NULL;
}
