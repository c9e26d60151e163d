/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* What the tables of C++'s classes and of Fortran's types say about data.  */

#ifndef ACCPLUG_SUPPORT_CLASS_TABLES_H
#define ACCPLUG_SUPPORT_CLASS_TABLES_H

#include "common/descriptor.h"

#include <stdbool.h>

/* Where an object of one class has a pointer that a region follows, another may
   have such a POINTER.  Device code needs that as the host has it.  */
bool is_class_table (const char *pointer);

/* The bytes [*LOW, *HIGH) from the data of an ARRAY that gfortran has filled in
   for itself, which hold all its elements.  */
void descriptor_extent (const struct descriptor *array, ptrdiff_t *low,
                        ptrdiff_t *high);

#endif
