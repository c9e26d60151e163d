/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* The host's side of abi-channel.h.  */

#ifndef ACCPLUG_SUPPORT_OUTPUT_H
#define ACCPLUG_SUPPORT_OUTPUT_H

#include "common/abi-channel.h"

#include <pthread.h>
#include <stdbool.h>

struct message;

struct receiver
{
  pthread_mutex_t lock; /* Guards the rest.  */
  struct accplug_channel *channel;
  void *unfinished; /* A tree of messages, by number.  */
  struct message *first_whole, *last_whole;
};

/* Take the packets that have come, and answer any question.  Return whether
   there was anything.  Any thread may do so at any time.  */
bool receiver_take (struct receiver *receiver);

/* Make the calls of each whole message that has come.  If SENDERS_ARE_DEAD, do
   not stop at a packet that was never finished.  */
void receiver_deliver (struct receiver *receiver, bool senders_are_dead);

#endif
