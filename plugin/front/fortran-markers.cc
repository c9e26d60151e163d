/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Replace the markers in a Fortran function's GENERIC by directive nodes.

   gfortran turns the marker "associate (accplug_7 => 0)" into an assignment to
   that variable, the statements inside, and a label.  It declares the variable
   in a BIND_EXPR that holds exactly the user's list of statements around the
   marker, which is how the body of a loop, construct or procedure is found.  */

#include "front/fortran-allocation.h"
#include "front/fortran-cuda.h"
#include "construct/data.h"
#include "ir/node.h"

#include "tree-dump.h"

/* What a statement marks.  */
struct marker
{
  enum
  {
    NONE,
    VALUE,
    TERM,
    SITE
  } kind;
  size_t site, term;
};

static marker
marker_of_variable (tree variable)
{
  marker found = { marker::NONE, 0, 0 };
  if (!VAR_P (variable) || !gfortran::is_associate_name (variable))
    return found;
  const char *name = name_of (variable);
  if (strcmp (name, FORTRAN_MARKER_VALUE) == 0)
    found.kind = marker::VALUE;
  else if (startswith (name, FORTRAN_MARKER_PREFIX)
           && ISDIGIT (name[strlen (FORTRAN_MARKER_PREFIX)]))
    {
      char *end;
      found.site = strtoul (name + strlen (FORTRAN_MARKER_PREFIX), &end, 10);
      found.kind = *end ? marker::TERM : marker::SITE;
      found.term = *end ? strtoul (end + 1, NULL, 10) : 0;
    }
  return found;
}

static marker
marker_of (tree statement)
{
  return marker_of_variable (TREE_CODE (statement) == MODIFY_EXPR
                                 ? TREE_OPERAND (statement, 0)
                                 : statement);
}

static void
remove_marker_variables (tree *chain)
{
  while (*chain)
    if (marker_of_variable (*chain).kind != marker::NONE)
      *chain = DECL_CHAIN (*chain);
    else
      chain = &DECL_CHAIN (*chain);
}

/* A variable whose first mention is in a marker gets a declaration of its own
   there, between the markers' variables.  Put the procedure's in its place.  */
static void
merge_implicit_variables (tree bind, tree function)
{
  std::map<tree, tree> originals;
  bool in_term = false;
  for (tree stray = BIND_EXPR_VARS (bind); stray; stray = DECL_CHAIN (stray))
    if (marker_of_variable (stray).kind != marker::NONE)
      in_term = marker_of_variable (stray).kind == marker::TERM;
    else if (in_term && VAR_P (stray) && !DECL_ARTIFICIAL (stray))
      for (tree own = BLOCK_VARS (DECL_INITIAL (function)); own;
           own = DECL_CHAIN (own))
        if (VAR_P (own) && own != stray && DECL_NAME (own) == DECL_NAME (stray))
          originals[stray] = own;
  if (!originals.empty ())
    for_each_tree (&BIND_EXPR_BODY (bind), [&] (tree *slot) {
      if (originals.count (*slot))
        *slot = originals[*slot];
      return !TYPE_P (*slot);
    });
}

/* Statements, read from first to last.  */
struct statement_reader
{
  std::vector<tree> statements;
  size_t next;

  bool
  done () const
  {
    return next == statements.size ();
  }

  /* The next statement if it has CODE, else null.  */
  tree
  take (tree_code code)
  {
    return !done () && TREE_CODE (statements[next]) == code ? statements[next++]
                                                            : NULL_TREE;
  }
};

class converter
{
public:
  converter (tree function, const std::vector<located_site> &sites)
      : function (function), sites (sites)
  {
  }
  void convert (tree *root);

  /* The function was made up to hold a module's declare directives.  */
  bool is_scaffold = false;

private:
  struct resolved_site
  {
    auto_vec<tree> terms;
    bool failed = false;
    /* For a loop directive: the loops that it takes, those found, and whether
       its own DO was met.  */
    unsigned loop_count = 0, loops_found = 0;
    bool met_do = false;
  };

  /* A LOOP_EXPR; BODY is set for an outer index of a "do concurrent".  */
  struct open_loop
  {
    const located_site *body;
    unsigned depth;
  };

  tree function;
  const std::vector<located_site> &sites;
  std::map<size_t, resolved_site> resolved;
  std::vector<open_loop> loops;

  void convert_loop (tree loop);
  tree convert_scope (tree bind);
  tree wrap_loop_body (const located_site &site, unsigned depth, tree body);
  tree take_loop_body (const located_site &site, tree body);
  tree take_block (const located_site &site, statement_reader *reader);
  void spare_indices (size_t index, tree statement);
  tree take_loop (size_t index, statement_reader *reader);
  void add_node (size_t index, tree bind, tree body, std::vector<tree> prelude,
                 std::vector<tree> *output);
  void declare_in_module (size_t index);
};

void
converter::convert (tree *root)
{
  for_each_tree (root, [this] (tree *slot) {
    if (TREE_CODE (*slot) == BIND_EXPR)
      *slot = convert_scope (*slot);
    else if (TREE_CODE (*slot) == LOOP_EXPR)
      convert_loop (*slot);
    else
      return !TYPE_P (*slot);
    return false;
  });
}

tree
converter::wrap_loop_body (const located_site &site, unsigned depth, tree body)
{
  resolved_site &owner = resolved[site.owner];
  if (owner.failed || depth >= owner.loop_count)
    return body;
  owner.loops_found++;
  return node_build_loop (sites[site.owner].directive,
                          sites[site.owner].location, owner.terms, body, depth,
                          owner.loop_count, site.location);
}

void
converter::convert_loop (tree loop)
{
  loops.push_back ({ NULL, 0 });
  convert (&LOOP_EXPR_BODY (loop));
  open_loop outer = loops.back ();
  loops.pop_back ();
  if (!outer.body)
    return;

  /* It starts with its test, and ends by stepping its index and its count.  */
  std::vector<tree> all = statements_of (LOOP_EXPR_BODY (loop));
  tree body = list_of ({ all.begin () + 1, all.end () - 2 });
  LOOP_EXPR_BODY (loop) = list_of (
      { all.front (), wrap_loop_body (*outer.body, outer.depth, body),
        all.end ()[-2], all.back () });
}

/* BODY is that of the DO at SITE, which has one LOOP_EXPR for each index.  */
tree
converter::take_loop_body (const located_site &site, tree body)
{
  if (site.depth == 0)
    resolved[site.owner].met_do = true;
  if (!site.index_count)
    return body;
  for (unsigned index = 0; index + 1 < site.index_count; index++)
    loops[loops.size () - site.index_count + index]
        = { &site, site.depth + index };
  return wrap_loop_body (site, site.depth + site.index_count - 1, body);
}

/* Take from READER, and convert, the body of the directive at SITE.  */
tree
converter::take_block (const located_site &site, statement_reader *reader)
{
  tree bind = reader->take (BIND_EXPR);
  for (tree variable = bind ? BIND_EXPR_VARS (bind) : NULL_TREE; variable;
       variable = DECL_CHAIN (variable))
    if (marker_of_variable (variable).kind == marker::VALUE)
      return convert_scope (bind);
  /* An "else" of the user's has cut the body short.  */
  error_at (site.location, "%qs must end in the block in which it starts",
            site.directive->name);
  return alloc_stmt_list ();
}

/* The innermost body must see what the loops around it set, such as their
   indices.  Those are private as they are, so take what STATEMENT sets outside
   that body out of the private clauses of directive INDEX.  */
void
converter::spare_indices (size_t index, tree statement)
{
  resolved_site &state = resolved[index];
  std::set<tree> written;
  for_each_tree (&statement, [&] (tree *slot) {
    if (TREE_CODE (*slot) == MODIFY_EXPR)
      {
        tree target = TREE_OPERAND (*slot, 0);
        if (!AGGREGATE_TYPE_P (TREE_TYPE (target)))
          written.insert (INDIRECT_REF_P (target) ? TREE_OPERAND (target, 0)
                                                  : target);
      }
    tree first = TREE_CODE (*slot) == BIND_EXPR
                     ? expr_first (BIND_EXPR_BODY (*slot))
                     : NULL_TREE;
    if (!first || marker_of (first).kind != marker::SITE)
      return true;
    const located_site &body = sites[marker_of (first).site];
    return body.kind != SITE_LOOP_BODY
           || body.depth + body.index_count < state.loop_count;
  });

  const directive *parsed = sites[index].directive;
  for (size_t term = 0; term < parsed->term_count; term++)
    if (parsed->terms[term].kind == TERM_OBJECT
        && parsed->clauses[parsed->terms[term].clause].kind == CLAUSE_PRIVATE
        && written.count (state.terms[term]))
      state.terms[term] = NULL_TREE;
}

/* Take from READER, and convert, the DO of the loop directive INDEX.  */
tree
converter::take_loop (size_t index, statement_reader *reader)
{
  const located_site &site = sites[index];
  resolved_site &state = resolved[index];
  const located_site &first = *std::find_if (
      sites.begin () + index, sites.end (),
      [] (const located_site &other) { return other.kind == SITE_LOOP_BODY; });
  if (directive_find (site.directive, CLAUSE_COLLAPSE)
      || directive_find (site.directive, CLAUSE_TILE))
    state.loop_count
        = state.failed
              ? 0
              : node_loop_count (site.directive, site.location, state.terms);
  else
    state.loop_count = first.index_count;

  std::vector<tree> loop;
  while (!state.met_do && !reader->done ())
    {
      loop.push_back (reader->statements[reader->next++]);
      spare_indices (index, loop.back ());
      convert (&loop.back ());
    }
  if (!loop.empty () && TREE_CODE (loop.back ()) == LOOP_EXPR)
    loop.push_back (reader->take (LABEL_EXPR));

  if (!state.failed && state.loops_found < state.loop_count)
    error_at (site.location,
              "%qs takes %u nested counted loops, but has only %u",
              site.directive->name, state.loop_count, state.loops_found);
  else if (!first.index_count && !directive_find (site.directive, CLAUSE_SEQ))
    warning_at (site.location, 0,
                "this loop has no trip count, so it runs sequentially");
  return list_of (loop);
}

static tree
build_node (const located_site &site, const vec<tree> &terms, tree body)
{
  tree node = node_build (site.directive, site.location, terms, body);
  construct declare;
  if (site.directive->kind == DIRECTIVE_DECLARE
      && construct_from_tree (node, &declare))
    for (const clause &each : declare.clauses)
      for (const operand &item : each.operands)
        declare_prepare (item.object);
  return node;
}

/* Add PRELUDE and the node of directive INDEX around BODY to *OUTPUT, the
   statements of the scope BIND.  */
void
converter::add_node (size_t index, tree bind, tree body,
                     std::vector<tree> prelude, std::vector<tree> *output)
{
  const located_site &site = sites[index];
  directive_kind kind = site.directive->kind;
  if (directive_is_compute (kind))
    {
      std::set<tree> own
          = fortran_own_variables (body, site, resolved[index].terms);
      fortran_follow_cray_pointers (&body, own);
      fortran_assign_in_place (&body, function, own);
      fortran_hoist_reallocation (&body, function, own, output);
      fortran_guard_allocation (&body, function, bind, own, output);
    }
  if (kind == DIRECTIVE_ATOMIC)
    body = fortran_make_atomic (site, function, body);
  if (kind == DIRECTIVE_KERNELS)
    fortran_flatten_intrinsics (&body, function);
  output->insert (output->end (), prelude.begin (), prelude.end ());
  if (kind != DIRECTIVE_LOOP && !resolved[index].failed)
    body = build_node (site, resolved[index].terms, body);
  if (body)
    output->push_back (body);
}

void
converter::declare_in_module (size_t index)
{
  is_scaffold = true;
  const located_site &site = sites[index];
  construct declare;
  if (resolved[index].failed
      || !construct_from_tree (
          build_node (site, resolved[index].terms, NULL_TREE), &declare))
    return;
  for (const clause &each : declare.clauses)
    for (const operand &item : each.operands)
      declare_global (item, each.kind, site.location);
}

/* Return what takes the place of BIND.  */
tree
converter::convert_scope (tree bind)
{
  merge_implicit_variables (bind, function);
  statement_reader reader = { statements_of (BIND_EXPR_BODY (bind)), 0 };
  std::vector<tree> output;
  std::vector<term_code> codes;
  std::vector<std::pair<size_t, std::vector<tree>>> declares;
  const located_site *loop_body = NULL, *locality = NULL;
  bool changed = false;
  while (!reader.done ())
    {
      tree statement = reader.statements[reader.next++];
      marker mark = marker_of (statement);
      if (mark.kind == marker::NONE)
        {
          output.push_back (statement);
          convert (&output.back ());
          changed |= output.back () != statement;
          continue;
        }
      changed = true;
      tree inside = mark.kind == marker::TERM ? reader.take (BIND_EXPR) : NULL;
      reader.take (LABEL_EXPR);
      if (mark.kind == marker::TERM)
        codes.push_back ({ mark.term, inside });
      if (mark.kind != marker::SITE)
        continue;

      const located_site &site = sites[mark.site];
      std::vector<tree> prelude;
      if (site.directive)
        resolved[mark.site].failed = !fortran_resolve_terms (
            site, codes, function, bind, &resolved[mark.site].terms, &prelude);
      codes.clear ();
      switch (site.kind)
        {
        case SITE_STANDALONE:
          add_node (mark.site, bind, NULL_TREE, prelude, &output);
          break;
        case SITE_BLOCK:
          add_node (mark.site, bind, take_block (site, &reader), prelude,
                    &output);
          break;
        case SITE_LOOP:
          inside = take_loop (mark.site, &reader);
          if (site.directive->combined)
            fortran_hoist_bounds (&inside, function, bind, &prelude);
          add_node (mark.site, bind, inside, prelude, &output);
          break;
        case SITE_LOOP_BODY:
          loop_body = &site;
          break;
        case SITE_LOCALITY:
          locality = &site;
          break;
        case SITE_PLACEMENT:
          output.insert (output.end (), prelude.begin (), prelude.end ());
          if (!resolved[mark.site].failed)
            output.push_back (fortran_place_variable (
                site, build_node (site, resolved[mark.site].terms, NULL_TREE),
                function));
          break;
        case SITE_DECLARE:
          declares.emplace_back (mark.site, prelude);
          break;
        case SITE_MODULE_DECLARE:
          declare_in_module (mark.site);
          break;
        default:
          fortran_record_routine (site, function);
        }
    }
  if (!changed)
    return bind;

  for (; !declares.empty (); declares.pop_back ())
    {
      tree body = list_of (output);
      output.clear ();
      add_node (declares.back ().first, bind, body, declares.back ().second,
                &output);
    }
  BIND_EXPR_BODY (bind) = list_of (output);
  remove_marker_variables (&BIND_EXPR_VARS (bind));
  if (BIND_EXPR_BLOCK (bind))
    remove_marker_variables (&BLOCK_VARS (BIND_EXPR_BLOCK (bind)));
  if (locality)
    bind = fortran_localise (
        *locality, resolved[locality - sites.data ()].terms, function, bind);
  return loop_body ? take_loop_body (*loop_body, bind) : bind;
}

void
fortran_convert_markers (tree function, const std::vector<located_site> &sites)
{
  converter markers (function, sites);
  markers.convert (&DECL_SAVED_TREE (function));
  if (markers.is_scaffold)
    cgraph_node::get (function)->remove ();
  else
    dump_function (TDI_original, function);
}
