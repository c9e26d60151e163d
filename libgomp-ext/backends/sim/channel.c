/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* The simulated GPU's output, which takes the same path as a real one's.

   Its kernels run only when the host waits, and on the thread that waits.  So
   that thread empties the ring when it is full, and delivers each message as
   soon as it ends.  */

#include "support/message.h"
#include "support/output.h"

#include <sched.h>

enum
{
  RING_PACKETS = 4 /* Few, so that it fills.  */
};

static union
{
  struct accplug_channel channel;
  char bytes[sizeof (struct accplug_channel)
             + RING_PACKETS * sizeof (struct accplug_packet)];
} memory = { .channel.capacity = RING_PACKETS };

static struct receiver receiver
    = { .lock = PTHREAD_MUTEX_INITIALIZER, .channel = &memory.channel };

static struct accplug_channel *
channel_of_device (void)
{
  return &memory.channel;
}

static struct accplug_senders *
senders_of_device (void)
{
  static struct accplug_senders senders;
  return &senders;
}

static uint64_t
look_at (const volatile uint64_t *word)
{
  return __atomic_load_n (word, __ATOMIC_ACQUIRE);
}

static void
await_host (void)
{
  if (!receiver_take (&receiver))
    sched_yield ();
}

static void
publish (void)
{
  __sync_synchronize ();
}

static void
message_is_sent (void)
{
  receiver_deliver (&receiver, false);
}

#include "common/output-sender.h"

void
accplug_device_stop (const char *message)
{
  end_program (1, message);
}
