/* Gather this file's kernels into one image, and the routines that it offers to
   other files into another.  */

#include "device/image.h"
#include "abi-image.h"
#include "device/edit.h"
#include "device/fit.h"
#include "device/globals.h"
#include "device/library.h"
#include "device/nohost.h"
#include "device/prepare.h"
#include "device/routine.h"
#include "device/stream.h"
#include "device/teams.h"
#include "lower/routines.h"
#include "model/steps.h"
#include "options.h"
#include "roots.h"
#include "words.h"

namespace
{
struct image
{
  tree address; /* Of its struct accplug_image.  */
  tree text;    /* The variable that will hold its PTX.  */
  std::vector<tree> roots;
  std::set<std::string> imports;
};

struct exported_routine
{
  tree decl;
  cgraph_node *prepared, *on_cpu;
};
}

static image kernels, routines;
static std::vector<exported_routine> exports;

/* What the kernels added since the last device_take_needs reach.  */
static needs region_needs;
static tree region_kernel;

static tree
address_of (image *which)
{
  if (!which->address)
    {
      word_list blank (sizeof (accplug_image) / sizeof (uint64_t), word (0));
      which->address = keep (writable_words ("accplug_image", blank));
      DECL_PRESERVE_P (TREE_OPERAND (which->address, 0)) = 1;
      varpool_node::get (TREE_OPERAND (which->address, 0))->force_output = 1;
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
prepare_routines ()
{
  for (cgraph_node *node : routines_to_export ())
    {
      cgraph_node *copies[2] = {};
      for (bool on_cpu : { false, true })
        if (cgraph_node *body
            = visible_body (routine_bound_function (node->decl, on_cpu)))
          copies[on_cpu] = prepared_copy (body, on_cpu);
      if (!copies[0] || !copies[1])
        continue;
      copies[0]->force_output = copies[1]->force_output = 1;
      exports.push_back ({ keep (node->decl), copies[0], copies[1] });
    }
  set_nohost_apart ();
}

static void
export_routine (const exported_routine &routine)
{
  needs wanted;
  step_list steps;
  steps.add_routine (routine.prepared, routine.decl);
  steps.add_routine (routine.on_cpu, routine.decl);
  wanted.steps = steps.words ();
  for (accplug_target target :
       { ACCPLUG_TARGET_NVPTX, ACCPLUG_TARGET_MULTICORE, ACCPLUG_TARGET_SIM })
    if (cgraph_node *copy
        = options.targets & target ? target_copy (
              target == ACCPLUG_TARGET_MULTICORE ? routine.on_cpu
                                                 : routine.prepared,
              target)
                                   : NULL)
      {
        std::string name
            = routine_code_name (symbol_name (routine.decl), target);
        symtab->change_decl_assembler_name (copy->decl,
                                            get_identifier (name.c_str ()));
        copy->local = copy->unique_name = 0;
        if (target != ACCPLUG_TARGET_NVPTX)
          copy_linkage (copy->decl, routine.decl);
        add_root (&routines, copy, target, &wanted);
      }
  needs_describe (wanted, routine.decl, address_of (&routines), true);
}

/* Build the team code that other files, or calls that were not inlined, may
   want.  It reaches nothing that the sequential code does not.  */
static void
add_team_code ()
{
  /* Each with the routine that it is exported as, if any.  */
  std::vector<std::pair<built_kernel, tree>> all;
  std::set<std::pair<cgraph_node *, unsigned>> done;
  auto build = [&] (cgraph_node *body, tree exported, unsigned targets) {
    tree named = exported ? exported : body->decl;
    unsigned levels = team_levels (named);
    if (levels && (done.insert ({ body, levels }).second || exported))
      for (const built_kernel &code : lower_routine (
               body, levels, targets & options.targets, symbol_name (named)))
        all.emplace_back (code, exported);
  };
  const unsigned cpu = ACCPLUG_TARGET_MULTICORE;
  for (const exported_routine &routine : exports)
    {
      bool is_one = routine.prepared == routine.on_cpu;
      build (routine.prepared, routine.decl, is_one ? ~0u : ~cpu);
      if (!is_one)
        build (routine.on_cpu, routine.decl, cpu);
    }
  for (const prepared_function &each : prepared_functions ())
    if (cgraph_node *body = visible_body (each.decl))
      if (body->callers)
        build (body, NULL_TREE, each.is_for_cpu ? cpu : ~0u);

  for (const auto &item : all)
    {
      const built_kernel &code = item.first;
      needs known;
      if (item.second && code.target != ACCPLUG_TARGET_NVPTX)
        copy_linkage (code.decl, item.second);
      if (item.second)
        add_root (&routines, cgraph_node::get (code.decl), code.target, &known);
      else
        fit_function (cgraph_node::get (code.decl), code.target, &known);
    }
}

void
export_routines ()
{
  add_team_code ();
  for (const exported_routine &routine : exports)
    export_routine (routine);
  for (const exported_routine &routine : exports)
    routine.prepared->force_output = routine.on_cpu->force_output = 0;
}

static void
set_text (tree variable, const char *text)
{
  tree value = build_string (strlen (text) + 1, text);
  TREE_TYPE (value)
      = build_array_type_nelts (char_type_node, strlen (text) + 1);
  TREE_TYPE (variable) = TREE_TYPE (value);
  DECL_INITIAL (variable) = value;
  relayout_decl (variable);
}

static void
describe (image *which)
{
  if (!which->address)
    return;
  tree text = null_pointer_node;
  if (!which->roots.empty ())
    {
      text = constant_words ("accplug_ptx", { word (0) });
      which->text = keep (TREE_OPERAND (text, 0));
      add_attribute (which->text, "no_icf");
    }
  word_list imports;
  for (const std::string &name : which->imports)
    imports.push_back (build_fold_addr_expr (routine_symbol (name)));

  word_list words
      = { word (ACCPLUG_FORMAT_VERSION), string_address (main_input_filename),
          text, word (imports.size ()),
          constant_words ("accplug_imports", imports) };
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
  char *text = ptx_link (ptx, device_libraries (), roots.data (),
                         imports.data (), slot_count (), &problem);
  if (text)
    set_text (which.text, text);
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
