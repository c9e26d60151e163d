/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Scalars that a synchronous region computes for the host, such as a sum.

   They lie in the result buffer while the kernel runs, which saves both
   transfers. That serves an absent scalar, and a present one that the host has
   just set.  */

#include "compute/frame.h"
#include "support/settings.h"
#include "data/transfer.h"
#include "data/transfer-cache.h"

#include <string.h>

bool
result_place (struct frame *frame, struct accplug_root *base,
              const struct accplug_root_info *info, struct mapping *mapping)
{
  struct range host = base_range (base);
  uint64_t needed = ACCPLUG_ROOT_RESULT | ACCPLUG_ROOT_BOUNDED;
  if ((base->flags & needed) != needed || host.bytes > SCALAR_BYTES
      || (mapping ? !mapping->deferred || !mapping->fresh
                        || mapping->host.bytes != host.bytes
                  : !(base->flags & ACCPLUG_ROOT_EXACT))
      || frame->result_count == MAX_RESULTS
      || !queue_is_sync (frame->action.queue) || settings.compare)
    return false;
  /* Another base must see the same memory.  */
  for (struct accplug_root *other = frame->bases;
       other < frame->bases + frame->base_count; other++)
    if (other != base
        && (other->flags & ACCPLUG_ROOT_BOUNDED
                ? range_meets (base_range (other), host)
                : other->base == base->base))
      return false;
  if (!frame->result_slot
      && !(frame->result_slot = result_buffer_take (frame->action.device)))
    return false;

  char *result_slot
      = frame->result_slot + (size_t)frame->result_count * SCALAR_BYTES;
  struct result *result = &frame->results[frame->result_count++];
  result->host = host;
  result->is_present = mapping != NULL;
  result->is_one_store = info->element_kind && info->element_bytes == host.bytes
                         && host.bytes <= sizeof (uint64_t);
  transfer_cache_evict (host);
  transfer_settle (host);
  memset (result->before, 0, SCALAR_BYTES);
  memcpy (result->before, mapping ? mapping->value : host.start, host.bytes);
  memcpy (result_slot, result->before, SCALAR_BYTES);
  base->device = result_slot - base->low;
  return true;
}

static bool
results_arrived (const void *context)
{
  const struct frame *frame = context;
  for (size_t index = 0; index < frame->result_count; index++)
    {
      const struct result *result = &frame->results[index];
      uint64_t now = *(const volatile uint64_t *)(frame->result_slot
                                                  + index * SCALAR_BYTES);
      if (!result->is_one_store || !memcmp (&now, result->before, sizeof now))
        return false;
    }
  return true;
}

void
results_collect (struct frame *frame)
{
  struct action *action = &frame->action;
  /* With more kernels, one that is not the last may have written them.  */
  action->must_wait |= frame->launches > 1;
  result_buffer_await (action, results_arrived, frame);
  for (size_t index = 0; index < frame->result_count; index++)
    {
      struct result *result = &frame->results[index];
      const char *result_slot = frame->result_slot + index * SCALAR_BYTES;
      struct mapping *mapping
          = result->is_present ? present_find (action->device, result->host)
                               : NULL;
      if (mapping)
        {
          mapping_store (action, mapping->name, mapping, result->host,
                         result_slot);
          mapping->fresh = false;
        }
      else if (memcmp (result_slot, result->before, result->host.bytes) != 0)
        memcpy (result->host.start, result_slot, result->host.bytes);
    }
  result_buffer_return (action->device, frame->result_slot);
}
