/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Recognise a staged loop that does nothing but add up products of doubles.  */

#ifndef ACCPLUG_CODEGEN_KERNEL_TENSORS_H
#define ACCPLUG_CODEGEN_KERNEL_TENSORS_H

#include "extract/region-model.h"
#include "schedule/plan.h"

/* SUM += FACTORS[0] * FACTORS[1], where each factor moves along that one of the
   band's loops alone.  */
struct tensor_product
{
  int loop = 0;    /* 0 if the plan has no such loop.  */
  tree sum = NULL; /* A PHI of the loop, unless it is an element.  */
  tree factors[2] = {};
  bool subtracts = false;
};

tensor_product find_tensor_product (region_model &model,
                                    const kernel_plan &plan);

#endif
