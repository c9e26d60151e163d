/* Scalars that a synchronous region computes for the host, such as a sum.

   They lie in the mailbox while the kernel runs, which saves both transfers.
   That serves an absent scalar, and a present one that the host has just
   set.  */

#include "compute/frame.h"
#include "support/settings.h"
#include "data/transfer.h"

#include <string.h>

bool
result_place (struct frame *frame, struct accplug_root *root,
              const struct accplug_root_info *info, struct mapping *mapping)
{
  struct range host = root_range (root);
  uint64_t needed = ACCPLUG_ROOT_RESULT | ACCPLUG_ROOT_BOUNDED;
  if ((root->flags & needed) != needed || host.bytes > SCALAR_BYTES
      || (mapping ? !mapping->deferred || !mapping->fresh
                        || mapping->host.bytes != host.bytes
                  : !(root->flags & ACCPLUG_ROOT_EXACT))
      || frame->result_count == MAX_RESULTS
      || !queue_is_sync (frame->action.queue) || settings.compare)
    return false;
  /* Another root must see the same memory.  */
  for (struct accplug_root *other = frame->roots;
       other < frame->roots + frame->root_count; other++)
    if (other != root
        && (other->flags & ACCPLUG_ROOT_BOUNDED
                ? range_meets (root_range (other), host)
                : other->base == root->base))
      return false;
  if (!frame->mail && !(frame->mail = mailbox_take (frame->action.device)))
    return false;

  char *mail = frame->mail + (size_t)frame->result_count * SCALAR_BYTES;
  struct result *result = &frame->results[frame->result_count++];
  result->host = host;
  result->is_present = mapping != NULL;
  result->is_one_store = info->element_kind && info->element_bytes == host.bytes
                         && host.bytes <= sizeof (uint64_t);
  transfer_settle (host);
  memset (result->before, 0, SCALAR_BYTES);
  memcpy (result->before, mapping ? mapping->value : host.start, host.bytes);
  memcpy (mail, result->before, SCALAR_BYTES);
  root->device = mail - root->low;
  return true;
}

static bool
results_arrived (const void *context)
{
  const struct frame *frame = context;
  for (size_t index = 0; index < frame->result_count; index++)
    {
      const struct result *result = &frame->results[index];
      uint64_t now
          = *(const volatile uint64_t *)(frame->mail + index * SCALAR_BYTES);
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
  mailbox_await (action, results_arrived, frame);
  for (size_t index = 0; index < frame->result_count; index++)
    {
      struct result *result = &frame->results[index];
      const char *mail = frame->mail + index * SCALAR_BYTES;
      struct mapping *mapping
          = result->is_present ? present_find (action->device, result->host)
                               : NULL;
      if (mapping)
        {
          mapping_store (action, mapping->name, mapping, result->host, mail);
          mapping->fresh = false;
        }
      else if (memcmp (mail, result->before, result->host.bytes) != 0)
        memcpy (result->host.start, mail, result->host.bytes);
    }
  mailbox_return (action->device, frame->mail);
}
