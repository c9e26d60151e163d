/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Describe a declared variable to the runtime.

   In: the variable.  Out: the table of the pointers and descriptors in it that
   the runtime must watch; see abi-declare.h.  */

#include "common/abi-declare.h"
#include "construct/declare.h"
#include "construct/storage-view.h"
#include "construct/storage.h"
#include "gcc/words.h"

struct watched
{
  accplug_member facts; /* All but the name.  */
  std::string name;
  tree element_type;
};

/* The pointer or the descriptor in HOLDER.  */
static tree
data_field (tree holder)
{
  return fortran_form_of (TREE_TYPE (holder)) == FORTRAN_CLASS
             ? field_named (TREE_TYPE (holder), "_data")
             : holder;
}

static bool
is_allocatable (tree decl)
{
  tree type = TREE_TYPE (decl);
  while (POINTER_TYPE_P (type))
    type = TREE_TYPE (type);
  return lang_hooks.decls.omp_allocatable_p (
      fortran_form_of (type) == FORTRAN_CLASS ? field_named (type, "_data")
                                              : decl);
}

/* Whether an object of TYPE has allocatable components.  */
static bool
has_allocatables (tree type)
{
  type = strip_array_types (type);
  if (!lang_GNU_Fortran () || TREE_CODE (type) != RECORD_TYPE)
    return false;
  for (tree field = TYPE_FIELDS (type); field; field = DECL_CHAIN (field))
    if (fortran_form_of (TREE_TYPE (field)) == FORTRAN_PLAIN
            ? has_allocatables (TREE_TYPE (field))
            : is_allocatable (field))
      return true;
  return false;
}

/* HOLDER is a Fortran allocatable or pointer: an lvalue, or a field.  */
static watched
holder_member (tree holder)
{
  watched result = {};
  accplug_member *facts = &result.facts;
  tree type = TREE_TYPE (holder);
  facts->holder_bytes = int_size_in_bytes (type);
  tree data = data_field (holder);
  if (POINTER_TYPE_P (TREE_TYPE (data)))
    result.element_type = TREE_TYPE (TREE_TYPE (data));
  else
    {
      facts->rank = descriptor_rank (TREE_TYPE (data));
      result.element_type = descriptor_element_type (data);
    }
  facts->element_bytes = MAX (int_size_in_bytes (result.element_type), 0);
  if (data != holder)
    {
      facts->flags = ACCPLUG_MEMBER_POLYMORPHIC;
      facts->size_offset = int_byte_position (field_named (type, "_vptr"));
    }
  return result;
}

static void
give_length (watched *string, HOST_WIDE_INT offset)
{
  string->facts.flags |= ACCPLUG_MEMBER_HAS_LENGTH;
  string->facts.size_offset = offset;
  string->facts.element_bytes
      = int_size_in_bytes (strip_array_types (string->element_type));
}

static watched
in_place_member (tree type)
{
  watched result = {};
  result.element_type = strip_array_types (type);
  result.facts.element_bytes = int_size_in_bytes (result.element_type);
  result.facts.count = int_size_in_bytes (type) / result.facts.element_bytes;
  return result;
}

/* Append the members of RECORD, a part of PARENT, to *TABLE.  */
static void
add_fields (std::vector<watched> *table, tree record, const std::string &parent)
{
  for (tree field = TYPE_FIELDS (record); field; field = DECL_CHAIN (field))
    {
      bool in_place = fortran_form_of (TREE_TYPE (field)) == FORTRAN_PLAIN;
      if (in_place ? !has_allocatables (TREE_TYPE (field))
                   : !is_allocatable (field))
        continue;
      watched added = in_place ? in_place_member (TREE_TYPE (field))
                               : holder_member (field);
      added.name = parent + "%" + IDENTIFIER_POINTER (DECL_NAME (field));
      added.facts.flags |= ACCPLUG_MEMBER_IMPLIED;
      added.facts.offset = int_byte_position (field);
      if (tree length = length_field (field))
        give_length (&added,
                     int_byte_position (length) - int_byte_position (field));
      table->push_back (added);
    }
}

/* The table that starts with ROOT.  Each type has one run of it, which lets a
   type hold itself.  */
static tree
build_table (const watched &root)
{
  std::vector<watched> table = { root };
  std::map<tree, std::pair<size_t, size_t>> runs;
  word_list words;
  for (size_t index = 0; index < table.size (); index++)
    {
      watched entry = table[index];
      tree record = TYPE_MAIN_VARIANT (strip_array_types (entry.element_type));
      if (!(entry.facts.flags & ACCPLUG_MEMBER_FOLLOWS)
          && has_allocatables (record) && !runs.count (record))
        {
          size_t first = table.size ();
          add_fields (&table, record, entry.name);
          runs[record] = { first, table.size () - first };
        }
      std::pair<size_t, size_t> run
          = runs.count (record) ? runs[record] : std::pair<size_t, size_t> ();
      const accplug_member &facts = entry.facts;
      append_words (&words,
                    { string_address (entry.name.c_str ()), word (facts.flags),
                      word (facts.offset), word (facts.holder_bytes),
                      word (facts.count), word (facts.rank),
                      word (facts.element_bytes), word (facts.size_offset),
                      word (run.first), word (run.second) });
    }
  return constant_words ("accplug_members", words);
}

/* The allocatable or pointer variable or component that OBJECT names.  */
static tree
holder_declaration (tree object, const storage &place)
{
  if (!lang_GNU_Fortran () || !place.holder)
    return NULL_TREE;
  tree decl = declaration_of (place.holder);
  if (!DECL_P (decl))
    return NULL_TREE;
  if (TREE_CODE (decl) == FIELD_DECL || is_allocatable (decl)
      || lang_hooks.decls.omp_is_allocatable_or_ptr (decl)
      || fortran_steps_by_span (decl))
    return decl;
  /* Any other descriptor or class that is no argument is a pointer's.  */
  return place.holder == object && !POINTER_TYPE_P (TREE_TYPE (object))
             ? decl
             : NULL_TREE;
}

void
declare_prepare (tree object)
{
  if (!lang_GNU_Fortran () || !DECL_P (object))
    return;
  storage place = storage_of_variable (object);
  if (!holder_declaration (object, place))
    return;
  tree length = deferred_length_of (place.holder,
                                    holder_member (place.holder).element_type);
  if (length && VAR_P (length))
    TREE_ADDRESSABLE (length) = 1;
}

bool
is_fortran_pointer (const operand &source)
{
  tree decl = holder_declaration (source.object, storage_of_operand (source));
  return decl && !is_allocatable (decl);
}

declared_variable
describe_declared (const operand &source)
{
  storage place = storage_of_operand (source);
  declared_variable result = {};
  result.address = place.address;
  result.bytes = place.bytes;

  watched root = {};
  if (tree decl = holder_declaration (source.object, place))
    {
      root = holder_member (place.holder);
      if (!is_allocatable (decl))
        root.facts.flags |= ACCPLUG_MEMBER_FOLLOWS;
      if (tree length = deferred_length_of (place.holder, root.element_type))
        {
          give_length (&root, 0);
          result.length = build_fold_addr_expr (length);
        }
      result.is_holder = true;
      result.address = build_fold_addr_expr (place.holder);
      result.bytes = size_int (root.facts.holder_bytes);
      result.stride = root.facts.holder_bytes;
    }
  else if (!lang_GNU_Fortran () && !place.is_array
           && TREE_CODE (place.element_type) == POINTER_TYPE)
    {
      root.facts.flags = ACCPLUG_MEMBER_FOLLOWS;
      root.facts.holder_bytes = result.stride = sizeof (void *);
      root.element_type = void_type_node;
    }
  else if (has_allocatables (place.element_type) && place.strides.empty ())
    {
      root = in_place_member (place.element_type);
      result.stride = root.facts.element_bytes;
    }
  else
    return result;

  root.name = source.text;
  result.members = build_table (root);
  return result;
}

tree
build_declaration (const declared_variable &variable, const char *name,
                   unsigned flags, location_t location, tree function)
{
  word_list words = { word (ACCPLUG_FORMAT_VERSION) };
  append_words (&words, site_words (location, function));
  append_words (&words, { string_address (name), word (flags), variable.members,
                          word (variable.stride) });
  return constant_words ("accplug_declaration", words);
}

tree
declare_call (tree declaration, const declared_variable &variable)
{
  return unshare_expr (
      runtime_call (UNKNOWN_LOCATION, "accplug_declare",
                    { declaration, variable.address, variable.bytes,
                      variable.length ? variable.length : null_pointer_node }));
}

tree
undeclare_call (tree declaration, tree address)
{
  return unshare_expr (runtime_call (UNKNOWN_LOCATION, "accplug_undeclare",
                                     { declaration, address }));
}
