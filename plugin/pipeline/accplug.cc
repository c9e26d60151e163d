/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The plugin's entry point, and the whole pipeline in order.  */

#include "gcc/compat.h"
#include "accplug-config.h"
#include "construct/data.h"
#include "directives/directive.h"
#include "front/c-front.h"
#include "front/fortran-front.h"
#include "front/openmp-target.h"
#include "pipeline/lower.h"
#include "transform/prepare.h"
#include "gcc/options.h"
#include "gcc/pass.h"
#include "gcc/own-files.h"
#include "construct/expand.h"
#include "ir/markers.h"
#include "gcc/keep.h"
#include "pipeline/passes.h"
#include "target/growth.h"
#include "target/single-elements.h"
#include "target/tables.h"
#include "target/vectors.h"

#include "plugin-version.h"

int plugin_is_GPL_compatible;

/* Each part hooks itself into GCC here, in the order in which it runs.  */
static void
register_pipeline ()
{
  keep_init ();

  /* Directives, in the source text.  */
  if (options.pgi_dialect)
    directive_read_indices_as_sizes ();
  c_front_register ();
  fortran_front_register ();
  openmp_target_register ();

  /* Constructs, as the gimplifier meets them.  */
  declare_register ();
  expand_register ();

  /* Regions, before and after GCC's early passes.  */
  add_gimple_pass ("accloops", PASS_POS_INSERT_AFTER, "cfg", mark_loops);
  add_ipa_pass ("accprepare", PASS_POS_INSERT_BEFORE, "opt_local_passes",
                prepare_regions);
  add_gimple_pass ("*accgrowth", PASS_POS_INSERT_BEFORE, "einline",
                   limit_growth);
  add_gimple_pass ("accexpose", PASS_POS_INSERT_AFTER, "forwprop",
                   expose_scalars);
  /* The first lets GCC split aggregates, which may leave vectors again.  */
  add_gimple_pass ("accvectors", PASS_POS_INSERT_BEFORE, "esra",
                   lower_region_vectors);
  add_gimple_pass ("accvectors_left", PASS_POS_INSERT_BEFORE, "fre",
                   lower_region_vectors);
  add_gimple_pass ("*accfreeze", PASS_POS_INSERT_BEFORE, "fre", freeze_tables);
  add_gimple_pass ("*accthaw", PASS_POS_INSERT_AFTER, "fre", thaw_tables);
  add_gimple_pass ("accshrink", PASS_POS_INSERT_AFTER, "evrp",
                   shrink_allocations);
  add_gimple_pass ("accbranch", PASS_POS_INSERT_AFTER, "phiopt",
                   restore_branches);
  add_ipa_pass ("acclower", PASS_POS_INSERT_AFTER, "opt_local_passes",
                lower_regions);

  /* Device code and the image.  */
  device_register ();
}

/* The ARGUMENTS of GCC's configure, less those with a path.  conda rewrites
   them in the headers that it installs, but not in the compiler.  */
static std::string
without_paths (const char *arguments)
{
  std::string kept;
  for (size_t length; *arguments; arguments += length + !!arguments[length])
    {
      length = strcspn (arguments, " ");
      if (!memchr (arguments, '/', length))
        kept.append (arguments, length);
    }
  return kept;
}

/* GCC's private layouts can move between any two of its builds.  */
static bool
check_version (plugin_gcc_version *running)
{
  plugin_gcc_version built = gcc_version;
  built.configuration_arguments = running->configuration_arguments;
  if (plugin_default_version_check (running, &built)
      && without_paths (running->configuration_arguments)
             == without_paths (gcc_version.configuration_arguments))
    return true;
  error ("accplug was built for GCC %s (%s), but this is another build, GCC %s "
         "(%s); rebuild accplug with this compiler",
         gcc_version.basever, gcc_version.datestamp, running->basever,
         running->datestamp);
  return false;
}

int
plugin_init (plugin_name_args *plugin, plugin_gcc_version *version)
{
  /* Returning failure would add a second message that says nothing.  */
  if (!check_version (version) || !parse_options (plugin))
    return 0;

  static plugin_info about = { ACCPLUG_VERSION, options_help };
  register_callback (plugin->base_name, PLUGIN_INFO, NULL, &about);

  /* Objects hold finished device code, so link-time optimisation needs no
     help.  */
  if (flag_openacc && strcmp (lang_hooks.name, "GNU GIMPLE") != 0)
    register_pipeline ();
  return 0;
}
