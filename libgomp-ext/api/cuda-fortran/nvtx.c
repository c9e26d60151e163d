/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* The nvtx module.  Its ranges only annotate a profile, so without the
   toolkit's library they do nothing.  */

#include "api/cuda-fortran/cudafor.h"
#include "common/allocation.h"

#include <dlfcn.h>
#include <stdlib.h>

static int (*push) (const char *), (*mark) (const char *), (*pop) (void);

static void
load (void)
{
  /* CUDA 13 has only the first.  */
  void *library = library_open ("libnvtx3interop.so");
  if (!library && !(library = library_open ("libnvToolsExt.so")))
    return;
  push = dlsym (library, "nvtxRangePushA");
  mark = dlsym (library, "nvtxMarkA");
  pop = dlsym (library, "nvtxRangePop");
}

static bool
has_library (void)
{
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once (&once, load);
  return push && mark && pop;
}

static int
call_with_name (int (*function) (const char *), const char *name, size_t length)
{
  while (length && name[length - 1] == ' ')
    length--;
  char *text = string_format ("%.*s", (int)length, name);
  int depth = function (text);
  free (text);
  return depth;
}

int
cudafor_nvtxRangePush (const char *name, size_t length)
{
  return has_library () ? call_with_name (push, name, length) : 0;
}

int
cudafor_nvtxRangePushA (const char *name, size_t length)
{
  return cudafor_nvtxRangePush (name, length);
}

int
cudafor_nvtxRangePop (void)
{
  return has_library () ? pop () : 0;
}

/* The profiler chooses the colour.  */
void
cudafor_nvtxStartRange (const char *name, size_t length, int colour)
{
  (void)colour;
  cudafor_nvtxRangePush (name, length);
}

void
cudafor_nvtxEndRange (void)
{
  cudafor_nvtxRangePop ();
}

void
cudafor_nvtxMark (const char *name, size_t length)
{
  if (has_library ())
    call_with_name (mark, name, length);
}
