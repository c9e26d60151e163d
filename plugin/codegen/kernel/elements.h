/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Array elements that the plan keeps in a register throughout a loop.  */

#ifndef ACCPLUG_CODEGEN_KERNEL_ELEMENTS_H
#define ACCPLUG_CODEGEN_KERNEL_ELEMENTS_H

#include "codegen/kernel/emitter.h"

#define FOR_EACH_ELEMENT(element, sequence)                                    \
  FOR_EACH_CHILD (element, sequence, NODE_BUFFER)                              \
    if ((element)->use == BUFFER_ELEMENT)

/* Whether the accesses FIRST and SECOND are to one element.  */
bool is_same_element (const struct model *model, int first, int second);
/* The variable that stands for ACCESS in LOOP, or null.  */
tree element_variable (struct kernel *kernel, int access, int loop);
/* ACCESS's memory, as seen from just outside LOOP.  */
tree element_memory (struct kernel *kernel, int access, int loop);
/* Load the elements of SEQUENCE if INWARDS, and else store them.  */
void elements_move (struct kernel *kernel, const struct plan_node *sequence,
                    bool inwards);
/* Copy the load or store STMT, if it is of such an element.  */
bool copy_element (struct kernel *kernel, const struct statement *stmt);

#endif
