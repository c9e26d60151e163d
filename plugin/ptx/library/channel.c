/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* What a GPU asks of the host: output, and the words of the tables of classes.
   Since sm_70 a thread that waits cannot hold up the rest of its warp.  */

#include "library.h"
#include "common/abi-channel.h"

#pragma omp declare target

static struct accplug_channel *
channel_of_device (void)
{
  struct accplug_channel *channel;
  __asm__("ld.global.u64 %0, [" ACCPLUG_IMAGE_CHANNEL "];" : "=r"(channel));
  return channel;
}

static struct accplug_senders *
senders_of_device (void)
{
  struct accplug_senders *senders;
  __asm__("ld.global.u64 %0, [" ACCPLUG_IMAGE_CHANNEL "+8];" : "=r"(senders));
  return senders;
}

/* GCC's PTX does not say that a load is volatile, and the assembler would move
   a plain one out of a loop that waits.  */
static uint64_t
look_at (const volatile uint64_t *word)
{
  uint64_t value;
  __asm__ volatile("ld.volatile.u64 %0, [%1];"
                   : "=r"(value)
                   : "r"(word)
                   : "memory");
  return value;
}

/* Each look at the host's memory crosses the bus, and all threads may wait.  */
static void
await_host (void)
{
  __asm__ volatile("nanosleep.u32 1000000;" ::: "memory");
}

static void
publish (void)
{
  __asm__ volatile("membar.sys;" ::: "memory");
}

static void
message_is_sent (void)
{
  publish ();
}

#include "common/output-sender.h"

void
accplug_device_stop (const char *message)
{
  __accplug_stop (1, "%s", &message);
}

enum
{
  KNOWN_WORDS = 4096,
  MOST_PROBES = 64
};

/* The answers so far.  One is complete once its address has the low bit.  */
static struct known_word
{
  uint64_t address, value;
} known_words[KNOWN_WORDS];

static uint64_t
ask_host (uint64_t address)
{
  volatile struct accplug_channel *channel = channel_of_device ();
  uint32_t *is_asking = &senders_of_device ()->is_asking;
  while (__atomic_exchange_n (is_asking, 1, __ATOMIC_RELAXED))
    await_host ();
  channel->question = address;
  publish ();
  while (look_at (&channel->question))
    continue;
  publish ();
  if (look_at (&channel->is_unreadable))
    accplug_device_stop (
        "accplug: device code made a virtual call on an object "
        "that was not constructed\n"
        "  copy the object to the device, not only create it\n");
  uint64_t answer = look_at (&channel->answer);
  publish ();
  __atomic_exchange_n (is_asking, 0, __ATOMIC_RELAXED);
  return answer;
}

/* The first thread that wants a word asks for it, and the others wait.  */
static __attribute__ ((noinline)) uint64_t
find_word (uint64_t address)
{
  for (unsigned probe = 0; probe < MOST_PROBES; probe++)
    {
      volatile struct known_word *known
          = &known_words[(address / 8 + probe) % KNOWN_WORDS];
      uint64_t held = look_at (&known->address);
      if (!held
          && !(held
               = __sync_val_compare_and_swap (&known->address, 0, address)))
        {
          known->value = ask_host (address);
          __sync_synchronize ();
          known->address = held = address | 1;
        }
      if ((held | 1) != (address | 1))
        continue;
      while (look_at (&known->address) == address)
        await_host ();
      __sync_synchronize ();
      return look_at (&known->value);
    }
  return ask_host (address);
}

uint64_t __accplug_host_word (uint64_t address);

/* The constant at the host's ADDRESS.  An entry only goes from zero to its
   value, so any value but zero is right, however stale the cache.  */
uint64_t
__accplug_host_word (uint64_t address)
{
  const struct known_word *known = &known_words[address / 8 % KNOWN_WORDS];
  /* Zero is no question, and a null table's first word lies there.  */
  address = address ? address : sizeof address;
  return (known->address | 1) == (address | 1) && known->value
             ? known->value
             : find_word (address);
}

/* For CLASS IS.  A Fortran type's table has its hash in the first word, and the
   address of its parent's in the third.  */
int
_gfortran_is_extension_of (uint64_t table, uint64_t wanted)
{
  for (; table && wanted; table = __accplug_host_word (table + 16))
    if ((uint32_t)__accplug_host_word (table)
        == (uint32_t)__accplug_host_word (wanted))
      return true;
  return !wanted;
}

#pragma omp end declare target
