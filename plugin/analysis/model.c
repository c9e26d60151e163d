/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Make, fill and free a model.  */

#include "analysis/model.h"
#include "common/allocation.h"

#include <stdlib.h>

#include "analysis/store.h"

struct model *
model_new (void)
{
  struct model *model = memory_require (calloc (1, sizeof *model));
  model->private_data
      = memory_require (calloc (1, sizeof *model->private_data));
  model_add_loop (model,
                  (struct model_loop){ -1, expr_constant (model, 1), NULL });
  return model;
}

void
model_free (struct model *model)
{
  if (!model)
    return;
  if (model->private_data->solver)
    model->private_data->free_solver (model->private_data->solver);
  store_release (model);
  free (model->private_data);
  free (model);
}

int
model_add_loop (struct model *model, struct model_loop loop)
{
  if (loop.parent < 0 && model->loop_count > 0)
    return 0;
  STORE_PUSH (model, model->loops, model->loop_count, loop);
  return model->loop_count - 1;
}

int
model_add_symbol (struct model *model, struct model_symbol symbol)
{
  STORE_PUSH (model, model->symbols, model->symbol_count, symbol);
  return model->symbol_count - 1;
}

int
model_add_base (struct model *model, struct model_base base)
{
  STORE_PUSH (model, model->bases, model->base_count, base);
  return model->base_count - 1;
}

int
model_add_access (struct model *model, struct model_access access)
{
  /* So that equal offsets are one pointer.  */
  if (access.offset)
    access.offset = expr_simplify (model, access.offset);
  STORE_PUSH (model, model->accesses, model->access_count, access);
  return model->access_count - 1;
}

bool
model_loop_contains (const struct model *model, int outer, int inner)
{
  while (inner > outer)
    inner = model->loops[inner].parent;
  return inner == outer;
}
