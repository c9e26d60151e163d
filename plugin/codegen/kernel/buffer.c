/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Hand each buffer to the mechanism that keeps it.  */

#include "codegen/kernel/buffer.h"
#include "codegen/kernel/cached.h"
#include "codegen/kernel/elements.h"
#include "codegen/kernel/sections.h"

void
buffers_begin (struct kernel *kernel, const struct plan_node *parent)
{
  elements_move (kernel, parent, true);
  FOR_EACH_CHILD (buffer, parent, NODE_BUFFER)
    switch (buffer->use)
      {
      case BUFFER_CACHE:
        cache_fill (kernel, &kernel->plan->cached[buffer->item]);
        break;
      case BUFFER_WINDOW:
        sections_begin_window (kernel);
        break;
      case BUFFER_CLAUSES:
        sections_begin_clauses (kernel, parent);
        break;
      case BUFFER_SUMS:
      case BUFFER_SCRATCH:
        sections_begin_inferred (kernel, parent, buffer);
        break;
      case BUFFER_ELEMENT:
      case BUFFER_STAGE:
        break;
      }
}

void
buffers_end (struct kernel *kernel, const struct plan_node *parent)
{
  elements_move (kernel, parent, false);
}
