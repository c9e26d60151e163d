/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* The copy has a namespace of its own, and so a C library whose exit handlers
   never run.  It is used through NVIDIA's PTX compiler API.  */

#include "backends/cuda/late-compiler.h"
#include "support/checked.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char library_name[] = "libnvidia-ptxjitcompiler.so.1";
static atomic_bool is_watched, is_gone;

static struct
{
  int (*create) (void **job, size_t bytes, const char *text);
  int (*compile) (void *job, int count, const char *const *options);
  int (*measure) (void *job, size_t *bytes);
  int (*fetch) (void *job, void *image);
  int (*destroy) (void **job);
} spare;

static void
note_end (void)
{
  is_gone = true;
}

void
late_compiler_watch (void)
{
  if (!is_watched && dlopen (library_name, RTLD_LAZY | RTLD_NOLOAD))
    is_watched = atexit (note_end) == 0;
}

static void
load_spare (void)
{
  void *library = dlmopen (LM_ID_NEWLM, library_name, RTLD_NOW);
  if (!library)
    return;
  spare.create = dlsym (library, "nvPTXCompilerCreate");
  spare.compile = dlsym (library, "nvPTXCompilerCompile");
  spare.measure = dlsym (library, "nvPTXCompilerGetCompiledProgramSize");
  spare.fetch = dlsym (library, "nvPTXCompilerGetCompiledProgram");
  spare.destroy = dlsym (library, "nvPTXCompilerDestroy");
}

char *
late_compiler_image (char *text, int major, int minor)
{
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  void *job;
  if (!is_gone || pthread_once (&once, load_spare) || !spare.create
      || spare.create (&job, strlen (text), text))
    return text;
  char target[32];
  (void)snprintf (target, sizeof target, "--gpu-name=sm_%d%d", major, minor);
  size_t bytes;
  if (!spare.compile (job, 1, &(const char *){ target })
      && !spare.measure (job, &bytes))
    {
      free (text);
      spare.fetch (job, text = checked_malloc (bytes));
    }
  spare.destroy (&job);
  return text;
}
