/* The plugin's arguments.  */

#ifndef ACCPLUG_OPTIONS_H
#define ACCPLUG_OPTIONS_H

struct plugin_options
{
  bool info;        /* -fplugin-arg-accplug-info.  */
  bool dump;        /* -fplugin-arg-accplug-dump: models and plans.  */
  bool stdpar;      /* Offload "do concurrent" outside any construct.  */
  unsigned targets; /* accplug_target bits.  */
  const char *disabled; /* Optimisations that are off, comma-separated.  */
};

extern plugin_options options;

/* Whether the optimisation NAME is on.  */
bool optimisation_enabled (const char *name);

#endif
