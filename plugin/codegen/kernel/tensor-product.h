/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Recognise a staged loop that does nothing but add up products of doubles.  */

#ifndef ACCPLUG_CODEGEN_KERNEL_TENSOR_PRODUCT_H
#define ACCPLUG_CODEGEN_KERNEL_TENSOR_PRODUCT_H

#include "codegen/source.h"
#include "schedule/plan.h"

#ifdef __cplusplus
extern "C"
{
#endif

  /* SUM += FACTORS[0] * FACTORS[1], where each factor moves along that one of
     the band's loops alone.  */
  struct tensor_product
  {
    int loop; /* 0 if the plan has no such loop.  */
    tree sum; /* A PHI of the loop, unless it is an element.  */
    tree factors[2];
    bool subtracts;
  };

  struct tensor_product tensor_product_find (const struct source *source,
                                             const struct kernel_plan *plan);
  /* The access that loads VALUE, or -1.  */
  int load_of (const struct source *source, tree value);

#ifdef __cplusplus
}
#endif

#endif
