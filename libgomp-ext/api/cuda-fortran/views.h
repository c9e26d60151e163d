/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Assign one array section to another, wherever each of them lies.  */

#ifndef ACCPLUG_API_CUDA_FORTRAN_VIEWS_H
#define ACCPLUG_API_CUDA_FORTRAN_VIEWS_H

#include "api/cuda-fortran/arguments.h"
#include "device/action.h"

enum
{
  MOST_DIMENSIONS = 15
};

struct view
{
  char *first;
  struct element_type element;
  int rank;
  struct
  {
    size_t count;
    ptrdiff_t stride; /* In bytes.  */
  } dimensions[MOST_DIMENSIONS];
};

struct view view_of (const struct descriptor *array);
/* COUNT elements with no gaps.  */
struct view view_packed (void *first, struct element_type element,
                         size_t count);
size_t view_count (const struct view *view);

/* Give TO the values of FROM, which has as many or is a scalar, in the order of
   the action's queue.  They may overlap.  An action with no queue has both on
   the host.  The host's memory is done with on return, unless it is pinned.  */
void view_assign (struct action *action, struct view to, struct view from);

#endif
