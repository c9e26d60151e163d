/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Read the -fplugin-arg-accplug-* arguments.  */

#include "gcc/compat.h"
#include "common/abi-compute.h"
#include "accplug-config.h"
#include "gcc/options.h"
#include "schedule/names.h"

plugin_options options;

const char options_help[]
    = "info, dump, stdpar, omp-target, cuda, dialect=pgi, gpu=cc80,cc90, "
      "target=nvptx,multicore,sim, disable=LIST, variant=NAME";

static std::vector<std::string>
split_at_commas (const char *list)
{
  std::vector<std::string> items (1);
  for (; *list; list++)
    if (*list == ',')
      items.emplace_back ();
    else
      items.back () += *list;
  return items;
}

static bool
parse_targets (const char *list)
{
  options.targets = 0;
  for (const std::string &name : split_at_commas (list))
    if (name == "nvptx")
      options.targets |= ACCPLUG_TARGET_NVPTX;
    else if (name == "multicore")
      options.targets |= ACCPLUG_TARGET_MULTICORE;
    else if (name == "sim")
      options.targets |= ACCPLUG_TARGET_SIM;
    else
      {
        error ("accplug has no target %qs; choose from %<nvptx%>, "
               "%<multicore%> and %<sim%>",
               name.c_str ());
        return false;
      }

  if ((options.targets & ACCPLUG_TARGET_NVPTX) && !ACCPLUG_HAVE_NVPTX)
    {
      error ("accplug was built without the nvptx offload compiler; install "
             "%<gcc-%s-offload-nvptx%> and rebuild accplug",
             ACCPLUG_GCC_MAJOR);
      return false;
    }
  return true;
}

/* Whether NAME, which is a WHAT, is in the list KNOWN.  */
static bool
check_name (const std::string &name, const char *what, const char *known)
{
  std::vector<std::string> names = split_at_commas (known);
  bool is_known = std::count (names.begin (), names.end (), name);
  if (!is_known)
    error ("accplug has no %s %qs; choose from %s", what, name.c_str (), known);
  return is_known;
}

static bool
parse_capabilities (const char *list)
{
  for (const std::string &name : split_at_commas (list))
    {
      int capability = 0, length = 0;
      sscanf (name.c_str (), "cc%3d%n", &capability, &length);
      if (capability < 70 || name[length])
        {
          error ("%qs is no compute capability that accplug supports; write "
                 "%<cc70%> or higher, as in %<gpu=cc80,cc90%>",
                 name.c_str ());
          return false;
        }
      options.capabilities.insert (capability);
    }
  return true;
}

static bool
parse_disabled (const char *list)
{
  for (const std::string &name : split_at_commas (list))
    if (!check_name (name, "optimisation", optimisation_names))
      return false;
  options.disabled = concat (options.disabled, ",", list, NULL);
  return true;
}

static bool
parse_argument (const char *key, const char *value)
{
  if (!value && strcmp (key, "info") == 0)
    options.info = true;
  else if (!value && strcmp (key, "dump") == 0)
    options.dump = true;
  else if (!value && strcmp (key, "stdpar") == 0)
    options.stdpar = options.openmp_target = true;
  else if (!value && strcmp (key, "omp-target") == 0)
    options.openmp_target = true;
  else if (!value && strcmp (key, "cuda") == 0)
    options.cuda = true;
  else if (value && strcmp (key, "dialect") == 0 && strcmp (value, "pgi") == 0)
    options.pgi_dialect = true;
  else if (value && strcmp (key, "target") == 0)
    return parse_targets (value);
  else if (value && strcmp (key, "gpu") == 0)
    return parse_capabilities (value);
  else if (value && strcmp (key, "disable") == 0)
    return parse_disabled (value);
  else if (value && strcmp (key, "variant") == 0)
    return check_name (options.variant = value, "variant", strategy_names ());
  else
    {
      error ("unknown argument %<-fplugin-arg-accplug-%s%s%s%>; the arguments "
             "are %s",
             key, value ? "=" : "", value ? value : "", options_help);
      return false;
    }
  return true;
}

bool
parse_options (const plugin_name_args *plugin)
{
  options.disabled = "";
  options.targets = ACCPLUG_TARGET_MULTICORE;
  if (ACCPLUG_HAVE_NVPTX)
    options.targets |= ACCPLUG_TARGET_NVPTX;

  for (int index = 0; index < plugin->argc; index++)
    if (!parse_argument (plugin->argv[index].key, plugin->argv[index].value))
      return false;
  return true;
}

bool
optimisation_enabled (const char *name)
{
  std::vector<std::string> off = split_at_commas (options.disabled);
  return std::find (off.begin (), off.end (), name) == off.end ();
}
