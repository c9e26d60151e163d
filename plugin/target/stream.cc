/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Compile the nvptx functions, through an offload stream of our own.

   GCC's stream waits in the object file until link time.  Ours is compiled at
   once, so that an object holds finished PTX.  */

#include "target/stream.h"
#include "accplug-config.h"
#include "gcc/optimize.h"
#include "target/wide-reals.h"
#include "ptx/ptx.h"

namespace
{
struct section_text
{
  std::string name, bytes;
};
}

static std::vector<section_text> sections;

static void
begin_section (const char *name)
{
  sections.push_back ({ name, "" });
}

static void
append_data (const void *data, size_t bytes, void *block)
{
  if (data)
    sections.back ().bytes.append (static_cast<const char *> (data), bytes);
  free (block);
}

/* The offload compiler refuses a stream that lists a floating-point mode that
   it lacks, even for the target of an unused pointer.  The list comes last.  */
static void
end_section ()
{
  for (int index = 0; index < NUM_MACHINE_MODES; index++)
    if (is_wide_real_mode (machine_mode (index)))
      streamer_mode_table[index] = 0;
}

static void
write_stream ()
{
  lang_hooks_for_lto hooks = lang_hooks.lto;
  vec<tree, va_gc> *functions = offload_funcs, *variables = offload_vars;
  const char *prefix = section_name_prefix;
  lang_hooks.lto = { begin_section, append_data, end_section };
  offload_funcs = offload_vars = NULL;
  section_name_prefix = OFFLOAD_SECTION_NAME_PREFIX;
  lto_stream_offload_p = true;

  ipa_write_summaries ();

  lto_stream_offload_p = false;
  section_name_prefix = prefix;
  offload_funcs = functions;
  offload_vars = variables;
  lang_hooks.lto = hooks;
}

static char *
compile_stream ()
{
  std::vector<ptx_section> views;
  for (const section_text &section : sections)
    views.push_back ({ section.name.c_str (), section.bytes.data (),
                       section.bytes.size () });
  char *problem;
  char *ptx = ptx_compile (ACCPLUG_NVPTX_LTO1, views.data (), views.size (),
                           debug_info_level > DINFO_LEVEL_NONE, &problem);
  if (!ptx)
    error_at (UNKNOWN_LOCATION, "%s", problem);
  free (problem);
  sections.clear ();
  auto edit = [&] (char *step (const char *)) {
    char *edited = ptx ? step (ptx) : NULL;
    free (ptx);
    ptx = edited;
  };
  edit (ptx_name_spaces);
  edit (ptx_limit_registers);
  if (flag_unsafe_math_optimizations)
    edit (ptx_approximate);
  /* GCC has contracted what it may; the assembler cannot see a parenthesis.  */
  edit (ptx_forbid_contraction);
  return ptx;
}

static void
remove_from_host (const std::vector<cgraph_node *> &functions,
                  const std::vector<tree> &constants)
{
  for (cgraph_node *node : functions)
    {
      /* Streaming leaves dominators behind.  */
      free_dominance_info (DECL_STRUCT_FUNCTION (node->decl), CDI_DOMINATORS);
      node->remove ();
    }
  for (tree decl : constants)
    varpool_node::get (decl)->remove ();
}

char *
compile_for_nvptx (const std::vector<cgraph_node *> &functions,
                   const std::vector<tree> &constants)
{
  std::vector<symtab_node *> for_openmp;
  symtab_node *node;
  FOR_EACH_SYMBOL (node)
    {
      /* gfortran marks a routine so where only a type's table names it.  */
      if (node->offloadable
          && !lookup_attribute ("oacc function", DECL_ATTRIBUTES (node->decl)))
        for_openmp.push_back (node);
      node->offloadable = 0;
    }

  char *ptx = NULL;
  if (!functions.empty () && !seen_error ())
    {
      for (cgraph_node *function : functions)
        function->offloadable = 1;
      for (tree decl : constants)
        varpool_node::get (decl)->offloadable = 1;
      write_stream ();
      ptx = compile_stream ();
      remove_from_host (functions, constants);
    }

  /* flag_generate_offload must stay set, or -g crashes.  */
  for (symtab_node *wanted : for_openmp)
    wanted->offloadable = 1;
  g->have_offload = !for_openmp.empty ();

  /* mkoffload refuses a stream made with both -fopenmp and -fopenacc.  */
  for (unsigned index = 1; index < save_decoded_options_count; index++)
    if (flag_openmp && save_decoded_options[index].opt_index == OPT_fopenacc)
      save_decoded_options[index].opt_index = OPT_SPECIAL_ignore;
  return ptx;
}
