/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Turn the data clauses of a directive into the runtime's items.

   In: a construct.  Out: each variable once, with where it lies and what is to
   be done with it.  */

#include "construct/items.h"
#include "common/abi-data.h"
#include "construct/storage-view.h"
#include "construct/uses.h"
#include "gcc/options.h"

static const unsigned never_creates
    = ACCPLUG_ITEM_MUST_BE_PRESENT | ACCPLUG_ITEM_NO_CREATE;

/* If GIVEN is a clause that the runtime acts on, store its flags in *FLAGS.  */
static bool
clause_flags (const clause &given, unsigned *flags)
{
  static const struct
  {
    clause_kind kind;
    unsigned flags;
  } actions[]
      = { { CLAUSE_COPY, ACCPLUG_ITEM_TO_DEVICE | ACCPLUG_ITEM_TO_HOST },
          { CLAUSE_COPYIN, ACCPLUG_ITEM_TO_DEVICE },
          { CLAUSE_COPYOUT, ACCPLUG_ITEM_TO_HOST },
          { CLAUSE_CREATE, 0 },
          { CLAUSE_DEVICE_RESIDENT, 0 },
          { CLAUSE_DELETE, 0 },
          { CLAUSE_USE_DEVICE, 0 },
          { CLAUSE_NO_CREATE, ACCPLUG_ITEM_NO_CREATE },
          { CLAUSE_PRESENT, ACCPLUG_ITEM_MUST_BE_PRESENT },
          { CLAUSE_ATTACH, ACCPLUG_ITEM_POINTER_ONLY },
          { CLAUSE_DETACH, ACCPLUG_ITEM_POINTER_ONLY },
          { CLAUSE_UPDATE_DEVICE, ACCPLUG_ITEM_TO_DEVICE },
          { CLAUSE_UPDATE_SELF, ACCPLUG_ITEM_TO_HOST } };
  for (const auto &action : actions)
    if (action.kind == given.kind)
      {
        *flags = action.flags;
        if (given.modifiers & MODIFIER_ZERO)
          *flags |= ACCPLUG_ITEM_ZERO;
        if (given.modifiers & MODIFIER_READONLY)
          *flags |= ACCPLUG_ITEM_READONLY;
        if (given.modifiers & MODIFIER_CAPTURE)
          *flags |= ACCPLUG_ITEM_CAPTURE;
        if (given.modifiers & (MODIFIER_ALWAYS | MODIFIER_ALWAYS_IN)
            && *flags & ACCPLUG_ITEM_TO_DEVICE)
          *flags |= ACCPLUG_ITEM_ALWAYS_IN;
        if (given.modifiers & (MODIFIER_ALWAYS | MODIFIER_ALWAYS_OUT)
            && *flags & ACCPLUG_ITEM_TO_HOST)
          *flags |= ACCPLUG_ITEM_ALWAYS_OUT;
        return true;
      }
  return false;
}

tree
common_member (tree decl)
{
  if (!lang_GNU_Fortran () || !VAR_P (decl) || !DECL_HAS_VALUE_EXPR_P (decl))
    return NULL_TREE;
  tree member = DECL_VALUE_EXPR (decl);
  return TREE_CODE (member) == COMPONENT_REF && VAR_P (TREE_OPERAND (member, 0))
                 && is_global_var (TREE_OPERAND (member, 0))
             ? member
             : NULL_TREE;
}

bool
common_members_adjoin (tree first, tree second)
{
  if (!first || !second || TREE_OPERAND (first, 0) != TREE_OPERAND (second, 0))
    return false;
  tree field = TREE_OPERAND (second, 1);
  HOST_WIDE_INT gap = int_byte_position (field)
                      - int_byte_position (TREE_OPERAND (first, 1))
                      - int_size_in_bytes (TREE_TYPE (first));
  return gap >= 0 && gap < TYPE_ALIGN_UNIT (TREE_TYPE (field))
         && DECL_CHAIN (TREE_OPERAND (first, 1)) == field;
}

static void
evaluate_once (tree *value, gimple_seq *seq)
{
  if (*value && TREE_SIDE_EFFECTS (*value))
    *value = get_initialized_tmp_var (unshare_expr (*value), seq, NULL, false);
}

/* Evaluate the indices and the calls on the way to the lvalue *OBJECT.  */
static void
stabilise (tree *object, gimple_seq *seq)
{
  if (DECL_P (*object) || !TREE_SIDE_EFFECTS (*object))
    return;
  if (TREE_CODE (*object) == ARRAY_REF)
    evaluate_once (&TREE_OPERAND (*object, 1), seq);
  if (handled_component_p (*object))
    stabilise (&TREE_OPERAND (*object, 0), seq);
  else if (INDIRECT_REF_P (*object))
    evaluate_once (&TREE_OPERAND (*object, 0), seq);
  else if (POINTER_TYPE_P (TREE_TYPE (*object)))
    evaluate_once (object, seq);
}

static operand
evaluated (const operand &given, gimple_seq *seq)
{
  operand result
      = { given.text, unshare_expr (given.object), given.section.copy () };
  stabilise (&result.object, seq);
  for (subscript &taken : result.section)
    for (tree *part :
         { &taken.lower, &taken.length, &taken.upper, &taken.stride })
      evaluate_once (part, seq);
  return result;
}

static bool
same_tree (tree first, tree second)
{
  return first == second
         || (first && second && operand_equal_p (first, second));
}

static bool
same_operand (const operand &first, const operand &second)
{
  if (!same_tree (first.object, second.object)
      || first.section.length () != second.section.length ())
    return false;
  for (unsigned index = 0; index < first.section.length (); index++)
    {
      const subscript &one = first.section[index];
      const subscript &other = second.section[index];
      if (!same_tree (one.lower, other.lower)
          || !same_tree (one.length, other.length)
          || !same_tree (one.upper, other.upper)
          || !same_tree (one.stride, other.stride))
        return false;
    }
  return true;
}

/* Fold ADDED into an item of ITEMS for the same data, if there is one.  */
static bool
merge (std::vector<item> *items, const item &added)
{
  for (item &earlier : *items)
    if (!((earlier.flags ^ added.flags) & ACCPLUG_ITEM_POINTER_ONLY)
        && same_operand (earlier.source, added.source))
      {
        const unsigned needs_both = never_creates | ACCPLUG_ITEM_READONLY;
        earlier.flags = ((earlier.flags | added.flags) & ~needs_both)
                        | (earlier.flags & added.flags & needs_both);
        return true;
      }
  return false;
}

/* Greater for a member or a section than for what it is part of.  */
static unsigned
depth_of (const item &entry)
{
  unsigned depth = entry.source.section.is_empty () ? 0 : 1;
  for (tree part = entry.source.object;
       EXPR_P (part) && TREE_OPERAND_LENGTH (part) > 0;
       part = TREE_OPERAND (part, 0))
    if (handled_component_p (part) || TREE_CODE (part) == POINTER_PLUS_EXPR)
      depth += 2;
  return depth;
}

static bool
is_bare_pointer (const operand &source)
{
  tree type = TREE_TYPE (source.object);
  if (TREE_CODE (type) == REFERENCE_TYPE)
    type = TREE_TYPE (type);
  return !lang_GNU_Fortran () && source.section.is_empty ()
         && TREE_CODE (type) == POINTER_TYPE
         && strcmp (source.text, "this") != 0;
}

/* Whether POINTER is a local variable that no clause has put on a device.  To
   take its address would hide its value from the optimisers.  */
static bool
is_own_pointer (tree pointer)
{
  return DECL_P (pointer) && auto_var_in_fn_p (pointer, current_function_decl)
         && TREE_CODE (TREE_TYPE (pointer)) == POINTER_TYPE
         && !TREE_ADDRESSABLE (pointer) && !DECL_HAS_VALUE_EXPR_P (pointer);
}

/* Make ENTRY, which is a pointer's own bytes, stand for its target.  */
static void
look_through_pointer (item *entry)
{
  tree pointer = entry->source.object;
  if (TREE_CODE (TREE_TYPE (pointer)) == REFERENCE_TYPE)
    pointer = build1 (INDIRECT_REF, TREE_TYPE (TREE_TYPE (pointer)), pointer);
  entry->place.pointer = entry->place.holder = pointer;
  entry->place.base = entry->place.address = pointer;
  entry->place.bytes = NULL_TREE;
}

static bool
is_constant (tree object)
{
  tree base = get_base_address (object);
  return base && VAR_P (base) && TREE_READONLY (base)
         && !POINTER_TYPE_P (TREE_TYPE (base));
}

/* nvc reads "a[n]" as "a[0:n]" and "a(n)" as "a(:n)", where the standard means
   one element.  If that lies past the end of a C array or is the last of a
   Fortran array, make ENTRY the whole array.  */
static void
widen_element (item *entry, const construct &directive)
{
  const operand &source = entry->source;
  storage *place = &entry->place;
  char last = source.text[strlen (source.text) - 1];
  bool creates = !(entry->flags & (never_creates | ACCPLUG_ITEM_POINTER_ONLY))
                 && directive.kind != DIRECTIVE_UPDATE
                 && directive.kind != DIRECTIVE_HOST_DATA;
  if (!creates || options.pgi_dialect
      || last != (lang_GNU_Fortran () ? ')' : ']') || strchr (source.text, ':')
      || !place->bytes || !is_gimple_reg_type (place->element_type)
      || POINTER_TYPE_P (place->element_type))
    return;

  tree array = source.object;
  while (source.section.is_empty () && TREE_CODE (array) == ARRAY_REF)
    array = TREE_OPERAND (array, 0);
  storage whole = storage_of_operand ({ source.text, array, vNULL });
  /* Nothing may be lost, whichever is meant.  */
  if (entry->flags & ACCPLUG_ITEM_TO_HOST)
    entry->flags |= ACCPLUG_ITEM_TO_DEVICE;
  if (!whole.is_array || !whole.bytes || !whole.strides.empty ()
      || (!lang_GNU_Fortran () && INDIRECT_REF_P (array)))
    {
      if (directive.kind != DIRECTIVE_EXIT_DATA && !strstr (source.text, "[0]"))
        warning_at (
            directive.location, 0,
            "%qs is one element, though nvc takes its subscript for a size; "
            "write a section with a colon, or compile with "
            "%<-fplugin-arg-accplug-dialect=pgi%>",
            source.text);
      return;
    }
  tree reach = index_op (PLUS_EXPR,
                         index_op (MINUS_EXPR, place->address, whole.address),
                         lang_GNU_Fortran () ? place->bytes : size_zero_node);
  tree is_whole = fold_build2 (GE_EXPR, boolean_type_node, reach,
                               fold_convert (ssizetype, whole.bytes));
  whole.address
      = fold_build3 (COND_EXPR, ptr_type_node, unshare_expr (is_whole),
                     whole.address, place->address);
  whole.bytes = fold_build3 (COND_EXPR, sizetype, unshare_expr (is_whole),
                             whole.bytes, place->bytes);
  *place = whole;
}

static tree
find_assignment (tree *node, int *, void *variable)
{
  return TREE_CODE (*node) == MODIFY_EXPR && TREE_OPERAND (*node, 0) == variable
             ? *node
             : NULL_TREE;
}

/* "copy(p)" copies only the pointer, so each region then copies its target.
   That is meant where the body sets the pointer, or where the target is named
   too or may be later.  */
static void
warn_about_bare_pointer (const item &entry, const construct &directive)
{
  const operand &source = entry.source;
  bool may_be_meant = (entry.flags & never_creates) || !DECL_P (source.object)
                      || FUNCTION_POINTER_TYPE_P (TREE_TYPE (source.object))
                      || is_global_var (source.object)
                      || directive.kind == DIRECTIVE_DECLARE
                      || directive.kind == DIRECTIVE_UPDATE
                      || directive.kind == DIRECTIVE_EXIT_DATA;
  size_t length = strlen (source.text);
  for (const clause &each : directive.clauses)
    for (const operand &other : each.operands)
      may_be_meant |= other.text && other.text != source.text
                      && strncmp (other.text, source.text, length) == 0
                      && !ISIDNUM (other.text[length]);
  tree body = directive.body;
  if (!may_be_meant
      && !walk_tree_without_duplicates (&body, find_assignment, source.object))
    warning_at (
        directive.location, 0,
        "%qs is a pointer, and this clause leaves its data on the host, "
        "to be copied at each launch; write %<%s[0:n]%>",
        source.text, source.text);
}

/* Find where ENTRY lies.  Return false, after an error, if it makes no
   sense.  */
static bool
locate (item *entry, const construct &directive)
{
  const operand &source = entry->source;
  entry->place = storage_of_operand (source);
  widen_element (entry, directive);
  bool wants_target = directive.kind == DIRECTIVE_HOST_DATA
                      || (entry->flags & ACCPLUG_ITEM_POINTER_ONLY)
                      || ((entry->flags & ACCPLUG_ITEM_MUST_BE_PRESENT)
                          && is_own_pointer (source.object));
  if (is_bare_pointer (source) && wants_target)
    look_through_pointer (entry);
  else if (is_bare_pointer (source))
    {
      entry->flags |= ACCPLUG_ITEM_BARE_POINTER;
      warn_about_bare_pointer (*entry, directive);
    }

  const storage &place = entry->place;
  if ((entry->flags & ACCPLUG_ITEM_POINTER_ONLY) && !place.holder)
    {
      error_at (directive.location,
                "%qs is not a pointer, so it cannot be attached or detached",
                source.text);
      return false;
    }
  if (!source.section.is_empty () && !place.is_array)
    {
      error_at (directive.location,
                "%qs takes a section of what is not an array or a pointer",
                source.text);
      return false;
    }
  if (place.has_extra_subscripts)
    {
      error_at (directive.location,
                "%qs has more subscripts than the array has dimensions",
                source.text);
      return false;
    }
  for (tree value : place.rows)
    if (!value)
      {
        error_at (directive.location,
                  "the rows of %qs have no known length; give one after each "
                  "colon",
                  source.text);
        return false;
      }

  if (!place.bytes)
    entry->flags |= ACCPLUG_ITEM_UNSIZED;
  /* It cannot have changed, and it may lie in read-only memory.  */
  if (!place.pointer && is_constant (source.object))
    entry->flags &= ~ACCPLUG_ITEM_TO_HOST;
  return true;
}

/* Code reaches a common block from one address, so neighbours in it must be
   neighbours on the device too.  */
static std::vector<item>
join_common_members (const std::vector<item> &items)
{
  std::vector<item> joined;
  tree previous = NULL_TREE;
  for (const item &entry : items)
    {
      tree member = entry.source.section.is_empty () && !entry.place.pointer
                        ? common_member (entry.source.object)
                        : NULL_TREE;
      if (common_members_adjoin (previous, member)
          && joined.back ().flags == entry.flags)
        {
          storage *place = &joined.back ().place;
          tree distance
              = index_op (MINUS_EXPR, entry.place.address, place->address);
          place->bytes = index_op (PLUS_EXPR, distance, entry.place.bytes);
          place->element_type = void_type_node;
        }
      else
        joined.push_back (entry);
      previous = member;
    }
  return joined;
}

std::vector<item>
items_of (const construct &directive, gimple_seq *seq)
{
  bool keeps_order = directive.kind == DIRECTIVE_UPDATE;
  std::vector<item> named;
  for (const clause &given : directive.clauses)
    {
      unsigned flags;
      if (clause_flags (given, &flags))
        for (const operand &source : given.operands)
          {
            if (error_operand_p (source.object))
              continue;
            item added = { evaluated (source, seq), flags, {} };
            if (keeps_order || !merge (&named, added))
              named.push_back (added);
          }
    }

  std::vector<item> items;
  for (item &entry : named)
    if (locate (&entry, directive))
      items.push_back (entry);
  if (keeps_order || directive.kind == DIRECTIVE_HOST_DATA)
    return items;
  std::stable_sort (items.begin (), items.end (),
                    [] (const item &first, const item &second) {
                      return depth_of (first) < depth_of (second);
                    });
  /* A region's own code has an address for each member, and an outer construct
     may have mapped some of them alone.  */
  if (lang_GNU_Fortran () && directive.kind <= DIRECTIVE_KERNELS
      && !find_uses (directive.body).calls_user_code)
    return items;
  return join_common_members (items);
}
