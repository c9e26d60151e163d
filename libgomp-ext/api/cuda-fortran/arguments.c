/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Read the arguments of the modules' procedures.  */

#include "api/cuda-fortran/arguments.h"
#include "api/cuda-fortran/views.h"
#include "support/checked.h"
#include "support/message.h"

#include <complex.h>
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

_Thread_local struct call this_call;

void
accplug_note_call (const struct accplug_site *site)
{
  this_call.site = site;
}

/* It holds every value of the types below exactly.  */
typedef long double complex any_number;

#define NUMBER_TYPES(EACH)                                                     \
  EACH (TYPE_INTEGER, int8_t)                                                  \
  EACH (TYPE_INTEGER, int16_t)                                                 \
  EACH (TYPE_INTEGER, int32_t)                                                 \
  EACH (TYPE_INTEGER, int64_t)                                                 \
  EACH (TYPE_REAL, float)                                                      \
  EACH (TYPE_REAL, double)                                                     \
  EACH (TYPE_COMPLEX, float complex)                                           \
  EACH (TYPE_COMPLEX, double complex)

static bool
has_type (struct element_type given, int type, size_t bytes)
{
  return (given.type == TYPE_LOGICAL ? TYPE_INTEGER : given.type) == type
         && given.bytes == bytes;
}

static bool
load_number (any_number *number, const void *from, struct element_type type)
{
#define LOAD(TYPE, C_TYPE)                                                     \
  if (has_type (type, TYPE, sizeof (C_TYPE)))                                  \
    return *number = (any_number) * (const C_TYPE *)from, true;
  NUMBER_TYPES (LOAD)
  return false;
}

static bool
store_number (void *to, struct element_type type, any_number number)
{
#define STORE(TYPE, C_TYPE)                                                    \
  if (has_type (type, TYPE, sizeof (C_TYPE)))                                  \
    return *(C_TYPE *)to = (C_TYPE)number, true;
  NUMBER_TYPES (STORE)
  return false;
}

bool
convert_element (void *to, struct element_type to_type, const void *from,
                 struct element_type from_type)
{
  if (to_type.type == TYPE_CHARACTER && from_type.type == TYPE_CHARACTER
      && from_type.bytes)
    {
      memset (to, ' ', to_type.bytes);
      memcpy (to, from,
              from_type.bytes < to_type.bytes ? from_type.bytes
                                              : to_type.bytes);
      return true;
    }
  any_number number;
  return load_number (&number, from, from_type)
         && store_number (to, to_type, number);
}

static _Noreturn void
refuse_argument (const char *wanted)
{
  fatal_error (acc_error_invalid_argument, this_call.site,
               "an argument of %s has the wrong type or kind\n  it must be %s",
               this_call.name, wanted);
}

int64_t
argument_integer (const struct descriptor *argument)
{
  int64_t value = 0;
  if (argument
      && (argument->type > TYPE_LOGICAL
          || !convert_element (
              &value, (struct element_type){ TYPE_INTEGER, sizeof value },
              argument->data, element_type_of (argument))))
    refuse_argument ("an integer");
  return value;
}

double
argument_real (const struct descriptor *argument)
{
  double value = 0;
  if (!convert_element (&value,
                        (struct element_type){ TYPE_REAL, sizeof value },
                        argument->data, element_type_of (argument)))
    refuse_argument ("a number");
  return value;
}

void *
argument_handle (const struct descriptor *argument)
{
  if (!argument || argument->type == TYPE_INTEGER)
    return (void *)argument_integer (argument);
  if (argument->type <= TYPE_COMPLEX
      || argument->element_bytes != sizeof (void *))
    refuse_argument ("a handle or a stream");
  return *(void **)argument->data;
}

int
argument_choice (const struct descriptor *argument, const char *letters)
{
  /* gfortran describes a literal string as an integer of one byte.  */
  if (argument->type == TYPE_INTEGER && argument->element_bytes > 1)
    return (int)argument_integer (argument);
  const char *found
      = strchr (letters, toupper ((unsigned char)*argument->data));
  if (!found || !*found)
    fatal_error (acc_error_invalid_argument, this_call.site,
                 "%s was given '%c'\n  it takes one of the letters %s there",
                 this_call.name, *argument->data, letters);
  return (int)(found - letters);
}

bool
is_c_pointer (const struct descriptor *argument)
{
  return argument->type >= TYPE_C_POINTER && !argument->rank;
}

void *
argument_data (const struct descriptor *argument)
{
  if (!argument || !argument->data)
    return NULL;
  return is_c_pointer (argument) ? *(void **)argument->data : argument->data;
}

void *
argument_place (const struct descriptor *argument, size_t bytes)
{
  if (!argument)
    return NULL;
  /* Only a wide place could be the C pointer itself.  */
  if (is_c_pointer (argument) && bytes < sizeof (void *))
    return argument_data (argument);
  if (argument->element_bytes != bytes)
    refuse_argument (bytes == 4 ? "of kind 4" : "of kind 8, or a handle");
  return argument->data;
}

struct narrowed
{
  struct narrowed *next;
  struct view wide;
  int values[];
};

static int64_t *
wide_element (const struct narrowed *copy, size_t index)
{
  return (int64_t *)(copy->wide.first
                     + (ptrdiff_t)index * copy->wide.dimensions[0].stride);
}

int *
argument_ints (const struct descriptor *argument, struct narrowed **list)
{
  if (!argument || argument->type != TYPE_INTEGER || argument->rank > 1
      || argument->element_bytes != sizeof (int64_t))
    return argument_place (argument, sizeof (int));
  struct view wide = view_of (argument);
  size_t count = view_count (&wide);
  struct narrowed *copy
      = checked_malloc (sizeof *copy + count * sizeof *copy->values);
  *copy = (struct narrowed){ *list, wide };
  for (size_t index = 0; index < count; index++)
    copy->values[index] = (int)*wide_element (copy, index);
  *list = copy;
  return copy->values;
}

/* An argument that is only read may be a constant.  */
void
narrowed_return (struct narrowed **list)
{
  for (struct narrowed *copy; (copy = *list); free (copy))
    {
      for (size_t index = 0; index < view_count (&copy->wide); index++)
        if (copy->values[index] != *wide_element (copy, index))
          *wide_element (copy, index) = copy->values[index];
      *list = copy->next;
    }
}

void
fill_string (char *string, size_t length, const char *text)
{
  memset (string, ' ', length);
  memcpy (string, text, strnlen (text, length));
}
