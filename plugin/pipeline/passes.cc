/* SPDX-License-Identifier: GPL-3.0-or-later */
/* When each step in the making of device code runs.  */

#include "gcc/edit.h"
#include "target/families.h"
#include "target/image.h"
#include "target/large-locals.h"
#include "target/nohost.h"
#include "target/queries.h"
#include "target/tables.h"
#include "gcc/thunks.h"
#include "gcc/optimize.h"
#include "gcc/options.h"
#include "gcc/pass.h"
#include "pipeline/passes.h"
#include "pipeline/exports.h"
#include "ir/region.h"
#include "target/counters.h"

/* GCC prepares to stream only if it knows by the end of lowering.  */
static unsigned
announce_offload (function *)
{
  g->have_offload |= has_nvptx_code ();
  return 0;
}

/* Only acc_on_device has a function behind it on the host.  */
static void
answer_host_queries ()
{
  std::set<cgraph_node *> callers;
  cgraph_node *node;
  FOR_EACH_FUNCTION (node)
    if (!node->definition && node->callers
        && (is_query (node->decl) || is_family (node->decl))
        && !is_runtime_routine (symbol_name (node->decl)))
      for (cgraph_edge *edge = node->callers; edge; edge = edge->next_caller)
        callers.insert (edge->caller);

  for (cgraph_node *caller : callers)
    {
      push_cfun (DECL_STRUCT_FUNCTION (caller->decl));
      for (gcall *call : calls_of_function ())
        if (!answer_query (call, 0))
          fit_family_call (call, 0);
      finish_editing ();
      pop_cfun ();
    }
}

static void
finish_host_code ()
{
  describe_images ();
  list_tables_without_rtti ();
  remove_ptx_from_cpu ();
  answer_host_queries ();
  move_large_locals ();
  announce_counter_reads ();
  define_thunks ();
}

template <void step ()>
static unsigned
run ()
{
  if (!seen_error ())
    step ();
  return 0;
}

namespace
{
/* Its summary is made after all others, and before GCC streams.  The "*" keeps
   a dump file from being open, which streaming forbids.  */
struct image_pass : ipa_opt_pass_d
{
  image_pass ()
      : ipa_opt_pass_d ({ IPA_PASS, "*accplug_image", OPTGROUP_NONE,
                          TV_PLUGIN_RUN, 0, 0, 0, 0, 0 },
                        g, write_images, NULL, NULL, NULL, NULL, NULL, 0, NULL,
                        NULL)
  {
  }
};
}

void
device_register ()
{
  add_gimple_pass ("*accplug_offload", PASS_POS_INSERT_AFTER, "cfg",
                   announce_offload);
  add_ipa_pass ("accplug_routines", PASS_POS_INSERT_BEFORE, "opt_local_passes",
                run<prepare_routines>);
  /* This lands ahead of the passes that were registered there earlier, and so
     sees the markers before they are lowered for the host.  */
  add_ipa_pass ("accplug_exports", PASS_POS_INSERT_AFTER, "opt_local_passes",
                run<export_routines>);
  add_ipa_pass ("accplug_thunks", PASS_POS_INSERT_AFTER, "remove_symbols",
                run<finish_host_code>);
  launcher_passes_register ();
  register_pass_info last
      = { new image_pass, "comdats", 1, PASS_POS_INSERT_AFTER };
  add_callback (PLUGIN_PASS_MANAGER_SETUP, NULL, &last);
}
