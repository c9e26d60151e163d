/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The plugin's arguments.  */

#ifndef ACCPLUG_GCC_OPTIONS_H
#define ACCPLUG_GCC_OPTIONS_H

struct plugin_name_args;

struct plugin_options
{
  bool info;            /* -fplugin-arg-accplug-info.  */
  bool dump;            /* -fplugin-arg-accplug-dump: models and plans.  */
  bool stdpar;          /* Offload "do concurrent" outside any construct.  */
  bool openmp_target;   /* OpenMP's target directives act as OpenACC's.  */
  bool cuda;            /* Accept what nvfortran's -cuda adds to OpenACC.  */
  bool pgi_dialect;     /* In a data clause, "p[n]" means "p[0:n]".  */
  unsigned targets;     /* accplug_target bits.  */
  const char *disabled; /* Optimisations that are off, comma-separated.  */
  const char *variant;  /* Null, or the strategy that is forced.  */
  std::set<int> capabilities; /* To make machine code for, such as 86.  */
};

extern plugin_options options;

/* What "gcc -v --help" prints.  */
extern const char options_help[];

/* Fill in OPTIONS.  Give an error and return false on a bad argument.  */
bool parse_options (const plugin_name_args *plugin);

/* Whether the optimisation NAME is on.  */
bool optimisation_enabled (const char *name);

#endif
