/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* The Fortran bindings of the runtime routines, as openacc_lib.h declares them.

   Each calls the C routine.  Those that libgomp also has keep its names and
   arguments.  */

#include "api/api.h"
#include "common/descriptor.h"
#include "include/openacc.h"
#include "support/message.h"
#include "support/range-map.h"

#include <stdint.h>
#include <string.h>

/* From the lowest element of ARRAY to the end of the highest.  */
static struct range
array_range (const struct descriptor *array)
{
  if (!array->data)
    return (struct range){ NULL, 0 };
  ptrdiff_t low, high;
  ptrdiff_t bytes = (ptrdiff_t)array->element_bytes;
  descriptor_bounds (array, bytes, bytes, &low, &high);
  return (struct range){ array->data + low, (size_t)(high - low) };
}

/* The same for ROUTINE, which would also move or overwrite any gaps.  */
static struct range
contiguous_range (const char *routine, const struct descriptor *array)
{
  struct range range = array_range (array);
  size_t bytes = array->element_bytes;
  for (int index = 0; index < array->rank; index++)
    bytes
        *= array->dimensions[index].upper - array->dimensions[index].lower + 1;
  if (range.bytes && range.bytes != bytes)
    fatal_error (acc_error_invalid_data_section, NULL,
                 "%s: the array section at %p is not contiguous\n"
                 "  pass the whole array, or name the section in a directive",
                 routine, range.start);
  return range;
}

/* Fortran passes integers by reference.  */
typedef const int32_t *integer;

#define SUBROUTINE_0(NAME)                                                     \
  void NAME##_h_ (void) { NAME (); }
#define SUBROUTINE_1(NAME)                                                     \
  void NAME##_h_ (integer first) { NAME (*first); }
#define SUBROUTINE_2(NAME)                                                     \
  void NAME##_h_ (integer first, integer second) { NAME (*first, *second); }
#define SUBROUTINE_3(NAME)                                                     \
  void NAME##_h_ (integer first, integer second, integer third)                \
  {                                                                            \
    NAME (*first, *second, *third);                                            \
  }
#define FUNCTION_0(NAME)                                                       \
  int32_t NAME##_h_ (void) { return NAME (); }
#define FUNCTION_1(NAME)                                                       \
  int32_t NAME##_h_ (integer first) { return NAME (*first); }
#define BYTES(NAME)                                                            \
  size_t NAME##_h_ (void) { return NAME (); }
#define TEST_0(NAME)                                                           \
  int32_t NAME##_h_ (void) { return NAME () != 0; }
#define TEST_1(NAME)                                                           \
  int32_t NAME##_h_ (integer first) { return NAME (*first) != 0; }
#define TEST_2(NAME)                                                           \
  int32_t NAME##_h_ (integer first, integer second)                            \
  {                                                                            \
    return NAME (*first, *second) != 0;                                        \
  }
/* NOLINTBEGIN(bugprone-macro-parentheses): these define functions.  */
#define ADDRESS(NAME)                                                          \
  void NAME##_h_ (void *address) { NAME (address); }
#define TRANSLATE(NAME)                                                        \
  void *NAME##_h_ (void *address) { return NAME (address); }
/* An array pointer arrives as its own descriptor.  */
#define ATTACH(NAME)                                                           \
  void NAME##_h_ (void **pointer) { NAME (pointer); }
#define ATTACH_ASYNC(NAME)                                                     \
  void NAME##_h_ (void **pointer, integer queue) { NAME (pointer, *queue); }
/* NOLINTEND(bugprone-macro-parentheses) */
#define SPECIAL(NAME)

/* These define SYMBOL, whose count of bytes has the type SIZE.  */
#define ALLOCATE(NAME, SYMBOL, SIZE)                                           \
  void *SYMBOL (const SIZE *bytes) { return NAME ((size_t)*bytes); }
#define COPY(NAME, SYMBOL, SIZE)                                               \
  void SYMBOL (void *target, void *source, const SIZE *bytes)                  \
  {                                                                            \
    NAME (target, source, (size_t)*bytes);                                     \
  }
#define COPY_ASYNC(NAME, SYMBOL, SIZE)                                         \
  void SYMBOL (void *target, void *source, const SIZE *bytes, integer queue)   \
  {                                                                            \
    NAME (target, source, (size_t)*bytes, *queue);                             \
  }
#define COPY_BETWEEN(NAME, SYMBOL, SIZE)                                       \
  void SYMBOL (void *target, void *source, const SIZE *bytes,                  \
               integer target_device, integer source_device)                   \
  {                                                                            \
    NAME (target, source, (size_t)*bytes, *target_device, *source_device);     \
  }
#define COPY_BETWEEN_ASYNC(NAME, SYMBOL, SIZE)                                 \
  void SYMBOL (void *target, void *source, const SIZE *bytes,                  \
               integer target_device, integer source_device, integer queue)    \
  {                                                                            \
    NAME (target, source, (size_t)*bytes, *target_device, *source_device,      \
          *queue);                                                             \
  }
#define DATA(NAME, SYMBOL, SIZE)                                               \
  void SYMBOL (void *data, const SIZE *bytes) { NAME (data, (size_t)*bytes); }
#define DATA_ASYNC(NAME, SYMBOL, SIZE)                                         \
  void SYMBOL (void *data, const SIZE *bytes, integer queue)                   \
  {                                                                            \
    NAME (data, (size_t)*bytes, *queue);                                       \
  }
#define DATA_TEST(NAME, SYMBOL, SIZE)                                          \
  int32_t SYMBOL (void *data, const SIZE *bytes)                               \
  {                                                                            \
    return NAME (data, (size_t)*bytes) != 0;                                   \
  }

#define DATA_OF_ARRAY(NAME)                                                    \
  void NAME##_array_h_ (const struct descriptor *array)                        \
  {                                                                            \
    struct range range = contiguous_range (#NAME, array);                      \
    NAME (range.start, range.bytes);                                           \
  }
#define DATA_ASYNC_OF_ARRAY(NAME)                                              \
  void NAME##_array_h_ (const struct descriptor *array, integer queue)         \
  {                                                                            \
    struct range range = contiguous_range (#NAME, array);                      \
    NAME (range.start, range.bytes, *queue);                                   \
  }
#define DATA_TEST_OF_ARRAY(NAME)                                               \
  int32_t NAME##_array_h_ (const struct descriptor *array)                     \
  {                                                                            \
    struct range range = array_range (array);                                  \
    return NAME (range.start, range.bytes) != 0;                               \
  }

/* Fortran is not told the device address, which keeps the data faster.  */
#define acc_copyin_async(DATA, BYTES, QUEUE)                                   \
  api_enter_data (DATA, BYTES, true, QUEUE)
#define acc_create_async(DATA, BYTES, QUEUE)                                   \
  api_enter_data (DATA, BYTES, false, QUEUE)
#define acc_copyin(DATA, BYTES) acc_copyin_async (DATA, BYTES, acc_async_sync)
#define acc_create(DATA, BYTES) acc_create_async (DATA, BYTES, acc_async_sync)

#define FORTRAN_PLAIN(SHAPE, NAME) SHAPE (NAME)
#define FORTRAN_SIZED(SHAPE, NAME)                                             \
  SHAPE (NAME, NAME##_32_h_, int32_t) SHAPE (NAME, NAME##_64_h_, int64_t)
#define FORTRAN_DATA(SHAPE, NAME)                                              \
  FORTRAN_SIZED (SHAPE, NAME) SHAPE##_OF_ARRAY (NAME)
#include "common/fortran.def"

size_t
acc_get_property_h_ (int32_t number, acc_device_t type,
                     acc_device_property_t property)
{
  return acc_get_property (number, type, property);
}

void
acc_get_property_string_h_ (int32_t number, acc_device_t type,
                            acc_device_property_t property, char *string,
                            size_t length)
{
  const char *value = acc_get_property_string (number, type, property);
  memset (string, ' ', length);
  if (value)
    memcpy (string, value, strnlen (value, length));
}

/* The same two, with the number by reference; see integer8.sed.  */
size_t
acc_get_property_by_h_ (integer number, acc_device_t type,
                        acc_device_property_t property)
{
  return acc_get_property (*number, type, property);
}

void
acc_get_property_string_by_h_ (integer number, acc_device_t type,
                               acc_device_property_t property, char *string,
                               size_t length)
{
  acc_get_property_string_h_ (*number, type, property, string, length);
}

/* Fortran counts from one; a negative result means that no queue was valid.  */
static int32_t
fortran_index (int index)
{
  return index < 0 ? index : index + 1;
}

int32_t
acc_wait_any_h_ (integer count, int32_t *queues)
{
  return fortran_index (acc_wait_any (*count, queues));
}

int32_t
acc_wait_any_device_h_ (integer count, int32_t *queues, integer device)
{
  return fortran_index (acc_wait_any_device (*count, queues, *device));
}

void *
acc_get_cuda_stream_h_ (integer queue)
{
  return acc_get_cuda_stream (*queue);
}

void
acc_set_cuda_stream_h_ (integer queue, void *const *stream)
{
  acc_set_cuda_stream (*queue, *stream);
}
