/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* How device code asks the host for what only the host can do.

   Device code does not format its output.  It sends a message: a list of calls
   that the host is to make, each after its arguments.  A message travels as
   packets, through a ring in the host's memory.  A thread that finds the ring
   full waits until the host has taken some.

   Objects hold these layouts, so a change needs a new format version.  */

#ifndef ACCPLUG_COMMON_ABI_CHANNEL_H
#define ACCPLUG_COMMON_ABI_CHANNEL_H

#include <stdint.h>

/* An image's two .u64: the addresses of a struct accplug_channel, and of its
   struct accplug_senders.  An image that needs no channel has none.  */
#define ACCPLUG_IMAGE_CHANNEL "accplug_channel"

enum
{
  ACCPLUG_PACKET_WORDS = 13,
  ACCPLUG_PACKET_IS_LAST = 1 << 8, /* Beside its count of words.  */
  /* The calls of one message share this many bytes, which start as zeros.  */
  ACCPLUG_MESSAGE_STATE_BYTES = 4096
};

/* Packets are numbered from 1, and a message has the number of its first.  */
struct accplug_packet
{
  uint64_t number; /* Written last.  */
  uint64_t message;
  uint64_t count;
  uint64_t words[ACCPLUG_PACKET_WORDS];
};

/* In the host's memory.  */
struct accplug_channel
{
  uint64_t capacity; /* Of the ring; a power of two.  */
  uint64_t taken;    /* The host is done with the packets up to this one.  */
  /* Device code sets the first to a host address.  The host stores the word
     that lies there in the second, and clears the first.  If it cannot read
     the word, it sets the third.  */
  uint64_t question, answer, is_unreadable;
  uint64_t unused[11];
  struct accplug_packet ring[]; /* By number, modulo the capacity.  */
};

/* In the device's memory; it starts as zeros.  */
struct accplug_senders
{
  uint64_t packet_count;
  uint32_t is_asking;
};

/* A message's items.  Each starts with a word that holds its kind in the low
   byte, and above that the size of the bytes that follow, in whole words.  */
enum accplug_output_kind
{
  ACCPLUG_OUTPUT_BYTES, /* An argument: the address of these bytes.  */
  ACCPLUG_OUTPUT_NULL,  /* An argument: a null pointer.  */
  /* An argument: a Fortran descriptor of rank 1, followed by its elements.  */
  ACCPLUG_OUTPUT_ARRAY,
  ACCPLUG_OUTPUT_CALL /* The address of an accplug_host_call.  */
};

/* It takes the arguments since the call before it.  */
typedef void accplug_host_call (void *state, void **arguments);

/* Device code builds a message in a packet of its own.  */
void accplug_output_begin (struct accplug_packet *packet);
void accplug_output_word (struct accplug_packet *packet, uint64_t word);
void accplug_output_bytes (struct accplug_packet *packet, const void *bytes,
                           uint64_t count);
/* At most LIMIT characters, of WIDTH bytes each, and then a null one.  */
void accplug_output_text (struct accplug_packet *packet, const void *text,
                          uint64_t limit, uint64_t width);
/* What FORMAT reads or writes at POINTER, its argument NUMBER from 0; or a null
   item if it only shows the address.  */
void accplug_output_formatted (struct accplug_packet *packet,
                               const void *format, const void *pointer,
                               uint64_t number);
void accplug_output_array (struct accplug_packet *packet,
                           const void *descriptor);
void accplug_output_call (struct accplug_packet *packet, uint64_t host_call);
void accplug_output_end (struct accplug_packet *packet);

/* End the program with status 1, and MESSAGE on standard error.  */
void accplug_device_stop (const char *message);

#endif
