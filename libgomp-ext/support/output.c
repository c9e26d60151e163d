/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Receive device code's messages, and make their calls.

   In: packets from many threads, in one ring.  Out: each message's calls, in
   the order in which the messages ended.  They are made only by a thread of the
   program's own, since they use its streams and units.  */

#include "support/output.h"
#include "common/descriptor.h"
#include "support/casts.h"
#include "support/checked.h"
#include "support/host-memory.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

struct message
{
  uint64_t number;
  uint64_t *words;
  size_t count, room;
  struct message *next;
};

static int
message_compare (const void *left, const void *right)
{
  uint64_t first = ((const struct message *)left)->number;
  uint64_t second = ((const struct message *)right)->number;
  return (first > second) - (first < second);
}

static void
add_packet (struct receiver *receiver, const struct accplug_packet *packet)
{
  struct message key = { .number = packet->message };
  struct message **found = tfind (&key, &receiver->unfinished, message_compare);
  struct message *message = found ? *found : checked_malloc (sizeof *message);
  if (!found)
    *message = key;

  size_t count = packet->count % ACCPLUG_PACKET_IS_LAST;
  if (message->count + count > message->room)
    {
      message->room = 2 * message->room + count;
      message->words = checked_realloc (message->words,
                                        message->room * sizeof *packet->words);
    }
  if (count)
    memcpy (message->words + message->count, packet->words,
            count * sizeof *packet->words);
  message->count += count;

  if (packet->count & ACCPLUG_PACKET_IS_LAST)
    {
      if (found)
        tdelete (message, &receiver->unfinished, message_compare);
      *(receiver->first_whole ? &receiver->last_whole->next
                              : &receiver->first_whole)
          = message;
      receiver->last_whole = message;
    }
  else if (!found)
    memory_require (tsearch (message, &receiver->unfinished, message_compare));
}

static bool
answer_question (struct accplug_channel *channel)
{
  uint64_t address = __atomic_load_n (&channel->question, __ATOMIC_ACQUIRE);
  if (!address)
    return false;
  if (!cast_is_asked (address))
    channel->is_unreadable = !host_read (
        &channel->answer, range_of ((char *)address, sizeof channel->answer));
  else if (!(channel->is_unreadable = !cast_is_readable (address)))
    channel->answer = accplug_cast_answer (address);
  __atomic_store_n (&channel->question, 0, __ATOMIC_RELEASE);
  return true;
}

static bool
take_packets (struct receiver *receiver, bool skips_gaps)
{
  struct accplug_channel *channel = receiver->channel;
  uint64_t before = channel->taken;
  for (uint64_t number = before + 1; number <= before + channel->capacity;
       number++)
    {
      struct accplug_packet *packet
          = &channel->ring[number & (channel->capacity - 1)];
      if (__atomic_load_n (&packet->number, __ATOMIC_ACQUIRE) == number)
        {
          add_packet (receiver, packet);
          __atomic_store_n (&channel->taken, number, __ATOMIC_RELEASE);
        }
      else if (!skips_gaps)
        break;
    }
  return channel->taken != before;
}

bool
receiver_take (struct receiver *receiver)
{
  pthread_mutex_lock (&receiver->lock);
  bool found = false;
  if (receiver->channel)
    {
      found = take_packets (receiver, false);
      found |= answer_question (receiver->channel);
    }
  pthread_mutex_unlock (&receiver->lock);
  return found;
}

/* A copy of the item at HEADER, aligned for any type.  */
static void *
unpack (const uint64_t *header)
{
  enum accplug_output_kind kind = *header & 255;
  size_t bytes = (*header >> 8) * sizeof *header;
  if (kind == ACCPLUG_OUTPUT_NULL)
    return NULL;
  struct descriptor *copy = checked_malloc (bytes + 1);
  memcpy (copy, header + 1, bytes);
  if (kind == ACCPLUG_OUTPUT_ARRAY)
    copy->data = (char *)&copy->dimensions[1];
  return copy;
}

/* A later call may still use an earlier one's arguments, such as a format.  */
static void
make_calls (const struct message *message)
{
  _Alignas(16) char state[ACCPLUG_MESSAGE_STATE_BYTES] = { 0 };
  void **arguments = checked_malloc ((message->count + 1) * sizeof *arguments);
  size_t count = 0, first = 0;
  for (const uint64_t *item = message->words;
       item < message->words + message->count; item += 1 + (*item >> 8))
    if ((*item & 255) == ACCPLUG_OUTPUT_CALL)
      {
        ((accplug_host_call *)item[1]) (state, arguments + first);
        first = count;
      }
    else
      arguments[count++] = unpack (item);
  while (count)
    free (arguments[--count]);
  free (arguments);
}

void
receiver_deliver (struct receiver *receiver, bool senders_are_dead)
{
  /* One thread delivers at a time, to keep the order.  A call that ends the
     program comes back here.  */
  static pthread_mutex_t delivering = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
  pthread_mutex_lock (&delivering);
  pthread_mutex_lock (&receiver->lock);
  if (receiver->channel)
    take_packets (receiver, senders_are_dead);
  struct message *message = receiver->first_whole;
  receiver->first_whole = NULL;
  pthread_mutex_unlock (&receiver->lock);

  for (struct message *next; message; message = next)
    {
      make_calls (message);
      next = message->next;
      free (message->words);
      free (message);
    }
  pthread_mutex_unlock (&delivering);
}
