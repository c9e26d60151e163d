/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Translate NVIDIA's flags, as flags.def says.  */

#include "driver/flags.h"
#include "common/allocation.h"

#include <err.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

enum languages
{
  C = 1,
  FORTRAN = 2,
  ALL = C | FORTRAN
};

/* What a flag's replacement is.  */
enum effect
{
  OPTION,
  DEFAULT,
  PLUGIN,
  FEATURE, /* An argument of the plugin, which it also loads.  */
  TARGET,
  OPENACC, /* A target, perhaps; the flag loads the plugin.  */
  NO_OPENACC,
  OPENMP_TARGET,
  CUDA,
  LIBRARY,
  IGNORED
};

static const struct flag
{
  const char *pattern;
  enum languages languages;
  enum effect effect;
  const char *replacement;
} flags[] = {
#define FLAG(...) { __VA_ARGS__ },
#include "driver/flags.def"
#undef FLAG
};

struct reader
{
  struct translation *out;
  struct words targets;
  bool has_openacc, has_nvidia_flag;
};

static void
add (struct words *words, const char *word)
{
  ARRAY_PUSH (words->items, words->count, word);
}

static bool
matches (const char *pattern, const char *text)
{
  return fnmatch (pattern, text, 0) == 0;
}

static const struct flag *
find_flag (const struct reader *reader, const char *text)
{
  for (size_t index = 0; index < sizeof flags / sizeof *flags; index++)
    if ((flags[index].languages & (reader->out->is_fortran ? FORTRAN : C))
        && matches (flags[index].pattern, text))
      return &flags[index];
  return NULL;
}

/* Add to WORDS what FLAG makes of TEXT.  */
static void
replace (struct words *words, const struct flag *flag, const char *text)
{
  const char *hole = strstr (flag->replacement, "%s");
  if (hole)
    {
      add (words, string_format ("%.*s%s", (int)(hole - flag->replacement),
                                 flag->replacement,
                                 text + strcspn (flag->pattern, "*")));
      return;
    }
  char *rest = string_format ("%s", flag->replacement);
  for (char *word; (word = strtok_r (rest, " ", &rest));)
    add (words, word);
}

static void
enable_cuda (struct translation *out)
{
  out->uses_toolkit = true;
  out->uses_plugin |= out->is_fortran;
  add (out->is_fortran ? &out->plugin : &out->libraries,
       out->is_fortran ? "cuda" : "cudart");
}

static void
apply (struct reader *reader, const struct flag *flag, const char *text)
{
  struct translation *out = reader->out;
  reader->has_nvidia_flag = true;
  switch (flag->effect)
    {
    case OPENMP_TARGET:
      out->uses_plugin |= out->is_fortran;
      add (&out->plugin, "omp-target");
      /* Fall through.  */
    case OPTION:
      replace (&out->options, flag, text);
      break;
    case DEFAULT:
      replace (&out->defaults, flag, text);
      break;
    case FEATURE:
      out->uses_plugin = true;
      /* Fall through.  */
    case PLUGIN:
      replace (&out->plugin, flag, text);
      break;
    case OPENACC:
      reader->has_openacc = true;
      /* Fall through.  */
    case TARGET:
      replace (&reader->targets, flag, text);
      break;
    case NO_OPENACC:
      reader->has_openacc = false;
      break;
    case CUDA:
      enable_cuda (out);
      break;
    case LIBRARY:
      out->uses_toolkit = true;
      replace (&out->libraries, flag, text);
      break;
    case IGNORED:
      warnx ("warning: '%s' has no counterpart, and is ignored", text);
      reader->has_openacc |= matches ("-acc=*", text);
    }
}

/* A program that counts on one memory lacks the directives that we need.  */
static void
refuse_managed_memory (const char *text)
{
  errx (EXIT_FAILURE,
        "error: '%s' has no counterpart; leave it out, and data with no "
        "clause is copied at each construct",
        text);
}

/* Return false if TEXT is not NVIDIA's.  */
static bool
take_flag (struct reader *reader, const char *text)
{
  const struct flag *flag = find_flag (reader, text);
  const char *equals = strchr (text, '=');
  const char *comma = equals ? strchr (equals, ',') : NULL;
  bool is_list = matches ("-acc=*", text) || matches ("-gpu=*", text)
                 || matches ("-ta=*", text) || matches ("-stdpar=*", text)
                 || matches ("-Minfo=*", text) || matches ("-*cudalib=*", text)
                 || matches ("-mp=*", text) || matches ("-target=*", text);
  if (comma && is_list)
    {
      const char *halves[]
          = { string_format ("%.*s", (int)(comma - text), text),
              string_format ("%.*s=%s", (int)(equals - text), text,
                             comma + 1) };
      for (int index = 0; index < 2; index++)
        if (!take_flag (reader, halves[index]))
          add (&reader->out->options, halves[index]);
      return true;
    }
  if (is_list
      && (matches ("*[=:]managed*", text) || matches ("*[=:]unified*", text)))
    refuse_managed_memory (text);
  if (flag)
    apply (reader, flag, text);
  return flag;
}

/* GCC does not know the endings of CUDA Fortran.  */
static bool
take_cuda_source (struct translation *out, const char *text)
{
  if (!out->is_fortran
      || !(matches ("[!-]*.cuf", text) || matches ("[!-]*.CUF", text)))
    return false;
  enable_cuda (out);
  add (&out->defaults, "-ffree-form");
  add (&out->options, matches ("*.cuf", text) ? "-xf95" : "-xf95-cpp-input");
  add (&out->options, text);
  add (&out->options, "-xnone");
  return true;
}

/* Whether TEXT is a flag of GCC's whose value is the next argument.  */
static bool
takes_value (const char *text)
{
  return matches ("-[oxDIJLU]", text) || matches ("-M[FQT]", text)
         || matches ("-X*", text);
}

/* GCC warns of much that NVIDIA's compilers do not, so a build that was clean
   with those would stop.  */
static void
drop_werror (struct words *options)
{
  for (size_t index = 0; index < options->count; index++)
    if (strcmp (options->items[index], "-Werror") == 0)
      {
        warnx ("warning: '-Werror' is ignored beside NVIDIA's flags, since GCC "
               "warns of more");
        options->items[index] = "-Wno-error";
      }
}

static void
finish (struct reader *reader)
{
  struct translation *out = reader->out;
  out->uses_plugin |= reader->has_openacc;
  if (reader->has_openacc)
    add (&out->plugin, "dialect=pgi");
  const char *list = NULL;
  for (size_t index = 0; index < reader->targets.count; index++)
    list = string_format ("%s%s%s", list ? list : "target", list ? "," : "=",
                          reader->targets.items[index]);
  if (list)
    add (&out->plugin, list);
  free (reader->targets.items);
  if (reader->has_nvidia_flag)
    drop_werror (&out->options);
}

void
translate_flags (char **arguments, struct translation *out)
{
  struct reader reader = { .out = out };
  if (out->is_fortran)
    {
      add (&out->defaults, "-ffree-line-length-none");
      add (&out->defaults, "-fallow-argument-mismatch");
      add (&out->defaults, "-fcray-pointer");
    }
  for (const char *text; (text = *arguments++);)
    {
      if (strcmp (text, "-module") == 0 || strcmp (text, "-tp") == 0)
        {
          if (!*arguments)
            errx (EXIT_FAILURE, "error: '%s' needs a value", text);
          text = string_format ("%s=%s", text, *arguments++);
        }
      if (take_flag (&reader, text) || take_cuda_source (out, text))
        continue;
      add (&out->options, text);
      out->uses_plugin |= strcmp (text, "-fopenacc") == 0
                          || matches ("-fplugin-arg-accplug-*", text);
      if (takes_value (text) && *arguments)
        add (&out->options, *arguments++);
    }
  finish (&reader);
}
