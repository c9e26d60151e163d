/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Keep gfortran's copies of actual arguments from hiding present data.

   For a dummy that must be contiguous, gfortran may pack the argument into a
   temporary, and unpack it after the call.  It does so by the library's
   internal_pack, or by loop nests of its own.  Here a contiguous argument gets
   no temporary, and the runtime hears of any other; see abi-arguments.h.  */

#include "front/fortran-trees.h"
#include "construct/storage-view.h"
#include "gcc/words.h"
#include "ir/construct.h"

namespace
{

/* A simple statement, or the test of an "if".  */
struct step
{
  tree *slot;
  tree *nest; /* The outermost of gfortran's loop nests around it, or null.  */
  location_t location;
};

/* A nest that copies between a temporary and the argument.  */
struct copy_nest
{
  tree *slot = nullptr;
  bool packs = false;
  size_t store = 0;         /* The step that copies an element.  */
  tree address = NULL_TREE; /* Of the argument's element, as written there.  */
  tree place = NULL_TREE;   /* Of the temporary's.  */
};

class argument_editor
{
public:
  explicit argument_editor (tree function) : function (function) {}
  void run ();

private:
  typedef std::map<tree, tree> substitution;

  tree function, locals = new_scope ();
  std::vector<step> steps;
  std::map<tree, std::vector<size_t>> mentions, assignments;
  std::vector<tree *> calls; /* Those that are given a temporary.  */
  std::map<tree *, std::vector<tree>> endings;

  void list_steps (tree *slot, step context);
  void add_step (step found);
  tree *find_callee (tree variable, size_t *index);
  tree expand (tree value, size_t after, size_t before,
               const substitution &fixed);
  std::vector<copy_nest> find_nests (tree temporary, size_t start);
  bool is_for_argument (tree temporary, const copy_nest &last);
  bool describe (tree section, const copy_nest &nest, size_t start,
                 std::vector<tree> *code);
  tree begin (const word_list &section, tree temporary, bool is_copied_back,
              tree *call);
  void edit_inline_copy (size_t index, tree temporary);
  void edit_library_copy (size_t index, tree *packing);
};

}

static bool
is_named (tree variable, const char *prefix)
{
  return variable && VAR_P (variable) && DECL_ARTIFICIAL (variable)
         && startswith (name_of (variable), prefix);
}

static bool
is_call_of (tree node, const char *prefix)
{
  tree callee = TREE_CODE (node) == CALL_EXPR ? get_callee_fndecl (node) : NULL;
  return callee && startswith (name_of (callee), prefix);
}

static tree
then (tree effect, tree value)
{
  return build2 (COMPOUND_EXPR, TREE_TYPE (value), effect, value);
}

static tree
only_if (tree test, tree code)
{
  return build3 (COND_EXPR, void_type_node, test, code, NULL_TREE);
}

static tree
site_of (location_t location, tree function)
{
  return constant_words ("accplug_site", site_words (location, function));
}

static tree
is_contiguous (const word_list &section)
{
  word_list arguments;
  for (tree each : section)
    arguments.push_back (unshare_expr (each));
  return is_set (runtime_call (UNKNOWN_LOCATION,
                               "accplug_argument_is_contiguous", arguments,
                               uint64_type_node));
}

void
argument_editor::add_step (step found)
{
  for_each_tree (found.slot, [&] (tree *slot) {
    if (VAR_P (*slot) && DECL_ARTIFICIAL (*slot))
      mentions[*slot].push_back (steps.size ());
    if (TREE_CODE (*slot) == MODIFY_EXPR)
      assignments[get_base_address (TREE_OPERAND (*slot, 0))].push_back (
          steps.size ());
    return !TYPE_P (*slot);
  });
  steps.push_back (found);
}

/* A compute construct makes its copies on the device, and is left out.  */
void
argument_editor::list_steps (tree *slot, step context)
{
  tree node = *slot;
  construct directive;
  if (!node)
    return;
  context.location = EXPR_LOC_OR_LOC (node, context.location);
  if (construct_from_tree (node, &directive)
      && directive_is_compute (directive.kind))
    return;
  if (TREE_CODE (node) == STATEMENT_LIST)
    for (auto at = tsi_start (node); !tsi_end_p (at); tsi_next (&at))
      list_steps (tsi_stmt_ptr (at), context);
  else if (TREE_CODE (node) == BIND_EXPR)
    {
      if (!context.nest && is_named (BIND_EXPR_VARS (node), "S."))
        context.nest = slot;
      list_steps (&BIND_EXPR_BODY (node), context);
    }
  /* A SWITCH_EXPR has no type.  */
  else if (EXPR_P (node)
           && (!TREE_TYPE (node) || VOID_TYPE_P (TREE_TYPE (node)))
           && TREE_CODE (node) != MODIFY_EXPR && TREE_CODE (node) != CALL_EXPR)
    for (int index = 0; index < TREE_OPERAND_LENGTH (node); index++)
      list_steps (&TREE_OPERAND (node, index), context);
  else if (context.slot = slot; EXPR_P (node))
    add_step (context);
}

/* The place of the first call of the user's after step *INDEX that is given
   VARIABLE, or a pointer or descriptor made from it.  Set *INDEX to its
   step.  */
tree *
argument_editor::find_callee (tree variable, size_t *index)
{
  std::set<tree> carriers = { variable };
  std::set<size_t> waiting (mentions[variable].begin (),
                            mentions[variable].end ());
  auto is_callee = [&] (tree node) {
    return TREE_CODE (node) == CALL_EXPR && CALL_EXPR_FN (node)
           && !is_call_of (node, "_gfortran_")
           && !is_call_of (node, "__builtin_")
           && find_tree (&node,
                         [&] (tree part) { return carriers.count (part); });
  };
  for (auto at = waiting.upper_bound (*index); at != waiting.end (); ++at)
    {
      if (tree *call = find_tree (steps[*at].slot, is_callee))
        {
          /* One call may be in the arguments of another.  */
          for (int place = 0; place < call_expr_nargs (*call); place++)
            if (tree *inner
                = find_tree (&CALL_EXPR_ARG (*call, place), is_callee))
              call = inner, place = -1;
          *index = *at;
          return call;
        }
      tree code = *steps[*at].slot;
      if (TREE_CODE (code) != MODIFY_EXPR)
        continue;
      tree target = TREE_OPERAND (code, 0), base = get_base_address (target);
      if (is_named (base, "")
          && (POINTER_TYPE_P (TREE_TYPE (target))
              || is_descriptor (TREE_TYPE (target)))
          && carriers.insert (base).second)
        waiting.insert (mentions[base].begin (), mentions[base].end ());
    }
  return nullptr;
}

/* VALUE, of step BEFORE, in terms of what is known at step AFTER and of FIXED;
   or null.  */
tree
argument_editor::expand (tree value, size_t after, size_t before,
                         const substitution &fixed)
{
  bool is_known = true;
  value = unshare_expr (value);
  for_each_tree (&value, [&] (tree *slot) {
    while (TREE_CODE (*slot) == SAVE_EXPR)
      *slot = unshare_expr (TREE_OPERAND (*slot, 0));
    tree node = *slot;
    if (fixed.count (node))
      *slot = unshare_expr (fixed.at (node));
    else if (VAR_P (node) && DECL_ARTIFICIAL (node))
      {
        std::vector<size_t> &all = assignments[node];
        auto first = std::upper_bound (all.begin (), all.end (), after);
        auto end = std::lower_bound (first, all.end (), before);
        if (first == end)
          return false;
        tree code = *steps[*first].slot;
        tree source
            = end - first == 1 && TREE_CODE (code) == MODIFY_EXPR
                      && TREE_OPERAND (code, 0) == node
                  ? expand (TREE_OPERAND (code, 1), after, *first, fixed)
                  : NULL_TREE;
        is_known &= source != NULL_TREE;
        *slot = source ? source : node;
      }
    return EXPR_P (node);
  });
  return is_known ? value : NULL_TREE;
}

/* The nests after step START that copy TEMPORARY's elements as they are.  */
std::vector<copy_nest>
argument_editor::find_nests (tree temporary, size_t start)
{
  std::vector<copy_nest> nests;
  for (size_t index : mentions[temporary])
    {
      tree code = *steps[index].slot, sides[2];
      if (index <= start || !steps[index].nest
          || (!nests.empty () && nests.back ().slot == steps[index].nest))
        continue;
      if (is_call_of (code, "__builtin_memmove"))
        sides[0] = CALL_EXPR_ARG (code, 0), sides[1] = CALL_EXPR_ARG (code, 1);
      else if (TREE_CODE (code) == MODIFY_EXPR
               && REFERENCE_CLASS_P (TREE_OPERAND (code, 0)))
        for (int side = 0; side < 2; side++)
          {
            tree place = tree_strip_nop_conversions (TREE_OPERAND (code, side));
            sides[side] = REFERENCE_CLASS_P (place)
                              ? build_fold_addr_expr (unshare_expr (place))
                              : NULL_TREE;
          }
      else
        continue;
      copy_nest nest = { steps[index].nest, false, index };
      if (sides[0] && sides[1])
        {
          nest.packs = has_part (sides[0], temporary);
          nest.address = sides[nest.packs], nest.place = sides[!nest.packs];
        }
      if (!nest.address || has_part (nest.address, temporary))
        return {};
      nests.push_back (nest);
    }
  return nests;
}

/* Whether TEMPORARY stands for a variable, where LAST is the last nest that
   copies it.  One for a function's result or for "(a)" has the same nests.  But
   only an argument's comes with a variable of its own for the offset of the
   unpacking, which stays unused if there is none.  */
bool
argument_editor::is_for_argument (tree temporary, const copy_nest &last)
{
  for (tree each = DECL_CHAIN (temporary); each && !is_named (each, "atmp.");
       each = DECL_CHAIN (each))
    if (VAR_P (each) && !DECL_NAME (each) && INTEGRAL_TYPE_P (TREE_TYPE (each))
        && (last.packs
                ? mentions[each].empty ()
                : has_part (last.place, each) && assignments[each].size () == 1
                      && steps[assignments[each][0]].nest == last.slot))
      return true;
  return false;
}

/* Whether VALUE, or with IS_PLACE the address of VALUE, is linear in the keys
   of COUNTERS.  A vector subscript is not.  */
static bool
is_linear (tree value, const std::map<tree, tree> &counters, bool is_place)
{
  auto moves = [&] (tree part) {
    return find_tree (&part, [&] (tree node) { return counters.count (node); });
  };
  auto operand = [&] (int place, bool as_place) {
    return is_linear (TREE_OPERAND (value, place), counters, as_place);
  };
  if (!moves (value) || DECL_P (value))
    return true;
  switch (TREE_CODE (value))
    {
    case MULT_EXPR:
      if (moves (TREE_OPERAND (value, 0)) && moves (TREE_OPERAND (value, 1)))
        return false;
      [[fallthrough]];
    case PLUS_EXPR:
    case MINUS_EXPR:
    case POINTER_PLUS_EXPR:
      return operand (0, false) && operand (1, false);
    CASE_CONVERT:
    case NEGATE_EXPR:
    case BIT_NOT_EXPR:
    case NON_LVALUE_EXPR:
      return operand (0, false);
    case ADDR_EXPR:
      return operand (0, true);
    case INDIRECT_REF:
      return is_place && operand (0, false);
    case ARRAY_REF:
      return is_place && operand (0, true) && operand (1, false);
    default:
      return is_place && handled_component_p (value) && operand (0, true);
    }
}

/* Add to *CODE, for step START, what gives the descriptor SECTION the address
   and the strides in bytes of what NEST copies.  */
bool
argument_editor::describe (tree section, const copy_nest &nest, size_t start,
                           std::vector<tree> *code)
{
  std::vector<tree> counters; /* Fastest first.  */
  substitution themselves, first;
  for_each_tree (nest.slot, [&] (tree *slot) {
    for (tree each
         = TREE_CODE (*slot) == BIND_EXPR ? BIND_EXPR_VARS (*slot) : NULL_TREE;
         each; each = DECL_CHAIN (each))
      if (is_named (each, "S."))
        counters.insert (counters.begin (), themselves[each] = each);
    return !TYPE_P (*slot);
  });
  for (tree counter : counters)
    {
      size_t index = assignments[counter].at (0);
      first[counter]
          = expand (TREE_OPERAND (*steps[index].slot, 1), start, index, {});
      if (!first[counter])
        return false;
    }
  tree address = expand (nest.address, start, nest.store, themselves);
  if (!address || !is_linear (address, first, false)
      || counters.size () != descriptor_rank (TREE_TYPE (section)))
    return false;

  auto address_at = [&] (const substitution &indices) {
    tree value = expand (nest.address, start, nest.store, indices);
    for_each_tree (&value, [] (tree *slot) {
      if (TREE_CODE (*slot) == ADDR_EXPR)
        mark_addressable (TREE_OPERAND (*slot, 0));
      return !TYPE_P (*slot);
    });
    return fold_convert (ptr_type_node, value);
  };
  code->push_back (assign (member (section, "data"), address_at (first)));
  for (unsigned place = 0; place < counters.size (); place++)
    {
      substitution second = first;
      tree &index = second[counters[place]];
      index = build2 (PLUS_EXPR, TREE_TYPE (index), index,
                      build_one_cst (TREE_TYPE (index)));
      code->push_back (assign (
          descriptor_bound (section, place, "stride"),
          build2 (POINTER_DIFF_EXPR, ssizetype, address_at (second),
                  fold_convert (ptr_type_node, member (section, "data")))));
    }
  return true;
}

/* The statement that starts TEMPORARY's life, which lasts as long as *CALL.  */
tree
argument_editor::begin (const word_list &section, tree temporary,
                        bool is_copied_back, tree *call)
{
  tree handle = add_temporary (ptr_type_node, "argument", function, locals);
  word_list arguments = section;
  append_words (&arguments, { temporary, word (is_copied_back) });
  if (!endings.count (call))
    calls.push_back (call);
  endings[call].push_back (only_if (
      is_set (handle),
      list_of (
          { runtime_call (UNKNOWN_LOCATION, "accplug_argument_end", { handle }),
            assign (handle, null_pointer_node) })));
  return assign (handle,
                 runtime_call (UNKNOWN_LOCATION, "accplug_argument_begin",
                               arguments, ptr_type_node));
}

/* Step INDEX gives the descriptor TEMPORARY its data.  */
void
argument_editor::edit_inline_copy (size_t index, tree temporary)
{
  size_t start = index, call_step = index;
  tree *memory = &TREE_OPERAND (*steps[index].slot, 1);
  for (tree source; is_named (source = tree_strip_nop_conversions (*memory), "")
                    && assignments[source].size () == 1;)
    {
      start = assignments[source][0];
      memory = &TREE_OPERAND (*steps[start].slot, 1);
    }
  tree *call = find_callee (temporary, &call_step);
  std::vector<copy_nest> nests = find_nests (temporary, index);
  if (!call || nests.empty () || nests.size () > 2
      || !is_for_argument (temporary, nests.back ()))
    return;
  for (const copy_nest &nest : nests)
    if (nest.packs != (nest.store < call_step))
      return;

  tree section
      = add_temporary (TREE_TYPE (temporary), "section", function, locals);
  TREE_ADDRESSABLE (section) = 1;
  std::vector<tree> code = { assign (section, temporary) };
  if (!describe (section, nests[0], start, &code))
    return;
  word_list words
      = { site_of (EXPR_LOC_OR_LOC (*call, steps[call_step].location),
                   function),
          build_fold_addr_expr (section), word (1) };
  tree is_copied
      = add_temporary (boolean_type_node, "copied", function, locals);
  code.push_back (
      assign (is_copied, invert_truthvalue (is_contiguous (words))));
  tree type = TREE_TYPE (*memory);
  *memory = then (list_of (code),
                  build3 (COND_EXPR, type, is_copied, *memory,
                          fold_convert (type, member (section, "data"))));
  *steps[index].slot
      = list_of ({ *steps[index].slot,
                   only_if (is_copied, begin (words, member (temporary, "data"),
                                              !nests.back ().packs, call)) });
  for (const copy_nest &nest : nests)
    *nest.slot = only_if (is_copied, *nest.slot);
  for (size_t later : mentions[temporary])
    if (is_call_of (*steps[later].slot, "__builtin_free"))
      *steps[later].slot = only_if (is_copied, *steps[later].slot);
}

/* Step INDEX assigns the result of *PACKING, a call of internal_pack.  gfortran
   unpacks and frees that only if it is not the argument's own data.  */
void
argument_editor::edit_library_copy (size_t index, tree *packing)
{
  tree packed = get_base_address (TREE_OPERAND (*steps[index].slot, 0));
  tree section = CALL_EXPR_ARG (*packing, 0);
  size_t call_step = index;
  tree *call = find_callee (packed, &call_step);
  if (!call || TREE_SIDE_EFFECTS (section)
      || !is_descriptor (TREE_TYPE (TREE_TYPE (section))))
    return;
  bool is_copied_back = false;
  for (size_t later : mentions[packed])
    is_copied_back
        |= is_call_of (*steps[later].slot, "_gfortran_internal_unpack");

  word_list words
      = { site_of (EXPR_LOC_OR_LOC (*call, steps[call_step].location),
                   function),
          unshare_expr (section), word (0) };
  tree type = TREE_TYPE (*packing);
  tree copy = add_temporary (type, "packed", function, locals);
  tree data = member (build_fold_indirect_ref (section), "data");
  *packing = build3 (
      COND_EXPR, type, is_contiguous (words), fold_convert (type, data),
      then (list_of ({ assign (copy, *packing),
                       begin (words, copy, is_copied_back, call) }),
            copy));
}

void
argument_editor::run ()
{
  tree &body = BIND_EXPR_BODY (DECL_SAVED_TREE (function));
  list_steps (&body, { nullptr, nullptr, DECL_SOURCE_LOCATION (function) });
  for (size_t index = 0; index < steps.size (); index++)
    {
      tree code = *steps[index].slot;
      if (TREE_CODE (code) != MODIFY_EXPR)
        continue;
      tree target = TREE_OPERAND (code, 0);
      if (tree *packing = find_tree (&TREE_OPERAND (code, 1), [] (tree node) {
            return is_call_of (node, "_gfortran_internal_pack");
          }))
        edit_library_copy (index, packing);
      else if (is_member (target, "data")
               && is_named (TREE_OPERAND (target, 0), "atmp."))
        edit_inline_copy (index, TREE_OPERAND (target, 0));
    }
  if (endings.empty ())
    return;

  for (tree *call : calls)
    {
      tree type = TREE_TYPE (*call);
      std::vector<tree> code = endings[call];
      tree result = VOID_TYPE_P (type)
                        ? NULL_TREE
                        : add_temporary (type, "result", function, locals);
      code.insert (code.begin (), result ? assign (result, *call) : *call);
      *call = result ? then (list_of (code), result) : list_of (code);
    }
  std::vector<tree> code;
  for (tree each = BIND_EXPR_VARS (locals); each; each = DECL_CHAIN (each))
    if (is_named (each, "argument"))
      code.push_back (assign (each, null_pointer_node));
  code.push_back (body);
  BIND_EXPR_BODY (locals) = list_of (code);
  body = locals;
}

void
fortran_edit_argument_copies (tree function)
{
  if (TREE_CODE (DECL_SAVED_TREE (function)) == BIND_EXPR)
    argument_editor (function).run ();
}
