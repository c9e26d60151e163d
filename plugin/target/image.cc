/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Gather this file's kernels into one image, and the routines that it offers to
   other files into another.  */

#include "target/image.h"
#include "common/abi-image.h"
#include "gcc/edit.h"
#include "target/fit.h"
#include "target/globals.h"
#include "target/library.h"
#include "target/stream.h"
#include "gcc/keep.h"
#include "gcc/options.h"
#include "gcc/words.h"
#include "target/host-words.h"

namespace
{
struct image
{
  tree address;               /* Of its struct accplug_image.  */
  tree text;                  /* The variable that will hold its PTX.  */
  std::map<int, tree> cubins; /* The same, by compute capability.  */
  std::vector<tree> roots;
  std::set<std::string> imports;
};
}

static image kernels, routines;

/* What the kernels added since the last device_take_needs reach.  */
static needs region_needs;
static tree region_kernel;

static tree
address_of (image *which)
{
  if (!which->address)
    {
      size_t bytes = which == &kernels ? sizeof (accplug_kernels_image)
                                       : sizeof (accplug_image);
      word_list blank (bytes / sizeof (uint64_t), word (0));
      which->address = keep (writable_words ("accplug_image", blank));
      preserve_variable (TREE_OPERAND (which->address, 0));
    }
  return unshare_expr (which->address);
}

tree
device_image_address ()
{
  return address_of (&kernels);
}

static void
add_root (image *which, cgraph_node *function, accplug_target target,
          needs *wanted)
{
  needs reached;
  fit_function (function, target, &reached);
  needs_merge (wanted, reached);
  if (target != ACCPLUG_TARGET_NVPTX)
    return;
  TREE_PUBLIC (function->decl) = function->externally_visible = 1;
  function->local = 0;
  address_of (which);
  which->roots.push_back (keep (DECL_ASSEMBLER_NAME (function->decl)));
  which->imports.insert (reached.imports.begin (), reached.imports.end ());
}

void
device_add_kernel (cgraph_node *kernel, accplug_target target)
{
  if (target == ACCPLUG_TARGET_NVPTX)
    add_attribute (kernel->decl, "kernel");
  add_attribute (kernel->decl, KERNEL_ATTRIBUTE);
  region_kernel = kernel->decl;
  add_root (&kernels, kernel, target, &region_needs);
}

tree
device_take_needs ()
{
  needs taken = std::move (region_needs);
  region_needs = needs ();
  if (taken.globals.empty () && taken.imports.empty ())
    return null_pointer_node;
  return needs_describe (taken, region_kernel, address_of (&kernels), false);
}

void
device_add_export (cgraph_node *routine, accplug_target target, needs *wanted)
{
  add_root (&routines, routine, target, wanted);
}

tree
exports_image_address ()
{
  return address_of (&routines);
}

/* A variable whose bytes come later; return its address.  */
static tree
reserve_bytes (const char *name, tree *variable)
{
  tree address = constant_words (name, { word (0) });
  *variable = keep (TREE_OPERAND (address, 0));
  add_attribute (*variable, "no_icf");
  return address;
}

static void
set_bytes (tree variable, const char *data, size_t bytes)
{
  tree value = build_string (bytes, data);
  TREE_TYPE (value) = build_array_type_nelts (char_type_node, bytes);
  TREE_TYPE (variable) = TREE_TYPE (value);
  DECL_INITIAL (variable) = value;
  relayout_decl (variable);
  SET_DECL_ALIGN (variable, 64);
  DECL_USER_ALIGN (variable) = 1;
}

/* The words of a struct accplug_kernels_image, after its image.  */
static word_list
describe_kernels ()
{
  word_list codes;
  for (int capability : options.capabilities)
    append_words (&codes, { word (capability),
                            reserve_bytes ("accplug_cubin",
                                           &kernels.cubins[capability]) });

  tree entry = TREE_OPERAND (
      writable_words ("accplug_entry", { address_of (&kernels) }), 0);
  set_decl_section_name (entry, ACCPLUG_IMAGE_SECTION);
  preserve_variable (entry);
  return { word (kernels.cubins.size ()),
           constant_words ("accplug_codes", codes),
           section_bound ("__start_" ACCPLUG_IMAGE_SECTION),
           section_bound ("__stop_" ACCPLUG_IMAGE_SECTION) };
}

static void
describe (image *which)
{
  if (!which->address)
    return;
  tree text = null_pointer_node;
  if (!which->roots.empty ())
    text = reserve_bytes ("accplug_ptx", &which->text);
  word_list imports;
  for (const std::string &name : which->imports)
    imports.push_back (build_fold_addr_expr (routine_symbol (name)));

  word_list host_words;
  for (tree address : host_words_of_images ())
    host_words.push_back (unshare_expr (address));

  word_list words = { word (ACCPLUG_FORMAT_VERSION),
                      string_address (main_input_filename),
                      text,
                      word (imports.size ()),
                      constant_words ("accplug_imports", imports),
                      word (0),
                      word (host_words.size ()),
                      constant_words ("accplug_host_words", host_words) };
  if (which == &kernels && which->text)
    append_words (&words, describe_kernels ());
  varpool_node *node = varpool_node::get (TREE_OPERAND (which->address, 0));
  for (size_t index = 0; index < words.size (); index++)
    CONSTRUCTOR_ELT (DECL_INITIAL (node->decl), index)->value
        = to_word (words[index]);
  record_references_in_initializer (node->decl, false);
}

void
describe_images ()
{
  describe (&kernels);
  describe (&routines);
}

/* The PTX still serves where this fails.  */
static void
embed_machine_code (const image &which, const char *text)
{
  for (const auto &item : which.cubins)
    {
      char *problem;
      ptx_cubin cubin = ptx_assemble (text, item.first, &problem);
      if (cubin.data)
        set_bytes (item.second, cubin.data, cubin.bytes);
      if (problem)
        warning_at (UNKNOWN_LOCATION, 0, "no machine code for cc%d: %s",
                    item.first, problem);
      else if (cubin.kernels_left && options.info)
        inform (UNKNOWN_LOCATION,
                "kernels that call routines of other files get machine code "
                "for cc%d only after the link; there are %d",
                item.first, (int)cubin.kernels_left);
      free (cubin.data);
      free (problem);
    }
}

static void
embed (const image &which, const char *ptx)
{
  if (!which.text)
    return;
  std::vector<std::string> import_names;
  for (const std::string &name : which.imports)
    import_names.push_back (routine_code_name (name, ACCPLUG_TARGET_NVPTX));
  std::vector<const char *> roots, imports;
  for (tree name : which.roots)
    roots.push_back (IDENTIFIER_POINTER (name));
  for (const std::string &name : import_names)
    imports.push_back (name.c_str ());
  roots.push_back (NULL);
  imports.push_back (NULL);

  char *problem;
  char *text
      = ptx_link (ptx, device_libraries (), roots.data (), imports.data (),
                  slot_count (), host_words_of_images ().size (), &problem);
  if (text)
    {
      set_bytes (which.text, text, strlen (text) + 1);
      embed_machine_code (which, text);
    }
  else
    error_at (UNKNOWN_LOCATION, "%s", problem);
  free (text);
  free (problem);
}

void
write_images ()
{
  if (!flag_generate_offload)
    return;
  if (char *ptx = compile_for_nvptx (nvptx_functions (), device_constants ()))
    {
      embed (kernels, ptx);
      embed (routines, ptx);
      free (ptx);
    }
}
