/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Read the arguments of the modules' procedures, which come as descriptors.  An
   absent one reads as zero, and one of the wrong type is fatal.  */

#ifndef ACCPLUG_API_CUDA_FORTRAN_ARGUMENTS_H
#define ACCPLUG_API_CUDA_FORTRAN_ARGUMENTS_H

#include "common/cuda-fortran.h"
#include "common/descriptor.h"

#include <stdbool.h>

/* For messages.  */
extern _Thread_local struct call
{
  const char *name;
  const struct accplug_site *site;
} this_call;

/* The type in a descriptor.  */
enum
{
  TYPE_INTEGER = 1,
  TYPE_LOGICAL = 2,
  TYPE_REAL = 3,
  TYPE_COMPLEX = 4,
  TYPE_CHARACTER = 6,
  TYPE_C_POINTER = 10
};

struct element_type
{
  int type;
  size_t bytes;
};

static inline struct element_type
element_type_of (const struct descriptor *data)
{
  return (struct element_type){ data->type, data->element_bytes };
}

/* Assign as Fortran does.  Return false if the two types do not allow it.  */
bool convert_element (void *to, struct element_type to_type, const void *from,
                      struct element_type from_type);

int64_t argument_integer (const struct descriptor *argument);
double argument_real (const struct descriptor *argument);
void *argument_handle (const struct descriptor *argument);
/* An integer, or the place in LETTERS of a string's first letter.  */
int argument_choice (const struct descriptor *argument, const char *letters);

bool is_c_pointer (const struct descriptor *argument);
/* Its first element, or what it points to if it is one C pointer.  */
void *argument_data (const struct descriptor *argument);
/* Its first element, which must have BYTES.  */
void *argument_place (const struct descriptor *argument, size_t bytes);

/* Its elements as ints.  Those of kind 8 are copied, and added to *LIST.  */
struct narrowed;
int *argument_ints (const struct descriptor *argument, struct narrowed **list);
/* Give back what the callee has changed in those copies, and free them.  */
void narrowed_return (struct narrowed **list);

/* Set a Fortran string to TEXT.  */
void fill_string (char *string, size_t length, const char *text);

#endif
