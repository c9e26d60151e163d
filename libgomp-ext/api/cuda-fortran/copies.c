/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Assignments that involve device variables, and cudafor's copies and sets.  */

#include "api/cuda-fortran/cudafor.h"
#include "api/cuda-fortran/views.h"
#include "data/present.h"
#include "support/checked.h"

/* The procedures of the module accplug_cuda.  */
void accplug_cuda_assign_ (any_data to, any_data from);
int32_t accplug_cuda_fits_ (any_data to, any_data from);
void accplug_cuda_bytes_ (struct descriptor *bytes, any_data from);
int64_t accplug_cuda_extent_ (any_data from, int axis);
void accplug_cuda_hold_ (int32_t condition);
int32_t accplug_cuda_held_ (void);

static _Thread_local int32_t held_condition;

void
accplug_cuda_hold_ (int32_t condition)
{
  held_condition = condition;
}

int32_t
accplug_cuda_held_ (void)
{
  return held_condition;
}

static const struct element_type byte_type = { TYPE_INTEGER, 1 };

static void
assign_on (void *stream, struct view to, struct view from)
{
  struct action action;
  bool has_begun = stream_begin (&action, stream);
  view_assign (&action, to, from);
  if (has_begun)
    action_end (&action);
}

int32_t
accplug_cuda_fits_ (any_data to, any_data from)
{
  if (!to || !to->data || (from->rank && from->rank != to->rank))
    return false;
  struct view target = view_of (to), source = view_of (from);
  for (int index = 0; index < from->rank; index++)
    if (target.dimensions[index].count != source.dimensions[index].count)
      return false;
  return true;
}

static void
require_shape (bool is_right)
{
  if (!is_right)
    fatal_error (acc_error_invalid_argument, this_call.site,
                 "the two sides of this assignment differ in shape, or one is "
                 "not allocated\n  give both the same shape first");
}

int64_t
accplug_cuda_extent_ (any_data from, int axis)
{
  require_shape (from->data && axis <= from->rank);
  return (int64_t)view_of (from).dimensions[axis - 1].count;
}

void
accplug_cuda_assign_ (any_data to, any_data from)
{
  require_shape (from->data && accplug_cuda_fits_ (to, from));
  await_default_stream ();
  assign_on (NULL, view_of (to), view_of (from));
}

/* FROM is a device variable.  One of fixed size has a place on the host too, by
   which the present table finds it.  */
void
accplug_cuda_bytes_ (struct descriptor *bytes, any_data from)
{
  struct action action;
  struct view source = view_of (from);
  size_t count = view_count (&source), size = count * from->element_bytes;
  *bytes = (struct descriptor){ .data = checked_malloc (size ? size : 1),
                                .offset = -1,
                                .element_bytes = 1,
                                .rank = 1,
                                .type = TYPE_INTEGER,
                                .span = 1 };
  bytes->dimensions[0].stride = bytes->dimensions[0].lower = 1;
  bytes->dimensions[0].upper = (ptrdiff_t)size;
  await_default_stream ();
  bool has_begun = stream_begin (&action, NULL);
  struct mapping *mapping
      = has_begun ? present_find (action.device, range_of (source.first, 1))
                  : NULL;
  if (mapping)
    source.first = mapping_escape (&action, mapping, source.first);
  view_assign (&action, view_packed (bytes->data, source.element, count),
               source);
  if (has_begun)
    action_end (&action);
}

void *
cudafor_c_devloc (any_data variable)
{
  return variable->data;
}

/* HEIGHT rows of WIDTH units from the start of DATA, PITCH units apart.  */
static struct view
rows_of (any_data data, size_t unit, int64_t pitch, int64_t width,
         int64_t height)
{
  struct view rows
      = view_packed (argument_data (data), byte_type, width * unit);
  rows.rank = 2;
  rows.dimensions[1].count = height;
  rows.dimensions[1].stride = pitch * (ptrdiff_t)unit;
  return rows;
}

/* A stream may stand in the direction's place, and its kind tells.  */
int
cudafor_cudaMemcpy2DAsync (any_data to, int64_t to_pitch, any_data from,
                           int64_t from_pitch, int64_t width, int64_t height,
                           any_data direction, any_data stream)
{
  if (!stream && direction && direction->element_bytes == sizeof (void *))
    stream = direction;
  size_t unit = !is_c_pointer (to)     ? to->element_bytes
                : !is_c_pointer (from) ? from->element_bytes
                                       : 1;
  if (width < 0 || height < 0 || width > to_pitch || width > from_pitch
      || (width && height && !(argument_data (to) && argument_data (from))))
    return note_status (STATUS_INVALID_VALUE);
  assign_on (argument_handle (stream),
             rows_of (to, unit, to_pitch, width, height),
             rows_of (from, unit, from_pitch, width, height));
  return STATUS_SUCCESS;
}

/* The addresses show the direction.  */
int
cudafor_cudaMemcpy2D (any_data to, int64_t to_pitch, any_data from,
                      int64_t from_pitch, int64_t width, int64_t height,
                      int direction)
{
  (void)direction;
  return cudafor_cudaMemcpy2DAsync (to, to_pitch, from, from_pitch, width,
                                    height, NULL, NULL);
}

int
cudafor_cudaMemcpyAsync (any_data to, any_data from, int64_t count,
                         any_data direction, any_data stream)
{
  return cudafor_cudaMemcpy2DAsync (to, count, from, count, count, 1, direction,
                                    stream);
}

int
cudafor_cudaMemcpy (any_data to, any_data from, int64_t count, int direction)
{
  return cudafor_cudaMemcpy2D (to, count, from, count, count, 1, direction);
}

static int
set_rows (any_data to, int64_t pitch, any_data value, int64_t width,
          int64_t height, void *stream)
{
  if (width < 0 || height < 0 || width > pitch || value->rank
      || (width && height && !argument_data (to)))
    return note_status (STATUS_INVALID_VALUE);
  struct view source = view_of (value);
  /* Of an integer, the first byte is the lowest.  */
  if (is_c_pointer (to))
    source.element = byte_type;
  struct view rows = view_packed (
      argument_data (to), is_c_pointer (to) ? byte_type : element_type_of (to),
      width);
  rows.rank = 2;
  rows.dimensions[1].count = height;
  rows.dimensions[1].stride = pitch * (ptrdiff_t)rows.element.bytes;
  assign_on (stream, rows, source);
  return STATUS_SUCCESS;
}

int
cudafor_cudaMemsetAsync (any_data to, any_data value, int64_t count,
                         void *stream)
{
  return set_rows (to, count, value, count, 1, stream);
}

int
cudafor_cudaMemset (any_data to, any_data value, int64_t count)
{
  return set_rows (to, count, value, count, 1, NULL);
}

int
cudafor_cudaMemset2D (any_data to, int64_t pitch, any_data value, int64_t width,
                      int64_t height)
{
  return set_rows (to, pitch, value, width, height, NULL);
}
