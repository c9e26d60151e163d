/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* The device's side of abi-channel.h.  The GPU's library and the simulator each
   include this once, after they define:

     struct accplug_channel *channel_of_device (void);
     struct accplug_senders *senders_of_device (void);
     uint64_t look_at (const volatile uint64_t *word);
     void await_host (void);
     void publish (void);
     void message_is_sent (void);

   They read a word of the host's afresh, let the host take some packets, and
   let it see all stores so far.  */

#ifndef ACCPLUG_COMMON_OUTPUT_SENDER_H
#define ACCPLUG_COMMON_OUTPUT_SENDER_H

#include "common/abi-channel.h"
#include "common/descriptor.h"

static __attribute__ ((noinline)) void
send_packet (struct accplug_packet *packet, uint64_t flags)
{
  volatile struct accplug_channel *channel = channel_of_device ();
  uint64_t number = __atomic_add_fetch (&senders_of_device ()->packet_count, 1,
                                        __ATOMIC_RELAXED);
  uint64_t capacity = channel->capacity;
  while (number - look_at (&channel->taken) > capacity)
    await_host ();

  volatile struct accplug_packet *sent
      = &channel->ring[number & (capacity - 1)];
  sent->message = packet->message = packet->message ? packet->message : number;
  sent->count = packet->count | flags;
  for (uint64_t index = 0; index < packet->count; index++)
    sent->words[index] = packet->words[index];
  packet->count = 0;
  publish ();
  sent->number = number;
}

static void
put_word (struct accplug_packet *packet, uint64_t word)
{
  if (packet->count == ACCPLUG_PACKET_WORDS)
    send_packet (packet, 0);
  packet->words[packet->count++] = word;
}

/* Bytes on their way into a packet.  */
struct byte_writer
{
  struct accplug_packet *packet;
  uint64_t word, count;
};

static struct byte_writer
start_item (struct accplug_packet *packet, enum accplug_output_kind kind,
            uint64_t bytes)
{
  put_word (packet, kind | (bytes + 7) / 8 << 8);
  return (struct byte_writer){ packet, 0, 0 };
}

/* With no BYTES, put zeros.  */
static __attribute__ ((noinline)) void
put_bytes (struct byte_writer *writer, const void *bytes, uint64_t count)
{
  for (uint64_t index = 0; index < count; index++)
    {
      uint64_t byte = bytes ? ((const unsigned char *)bytes)[index] : 0;
      writer->word |= byte << writer->count % 8 * 8;
      if (++writer->count % 8 == 0)
        {
          put_word (writer->packet, writer->word);
          writer->word = 0;
        }
    }
}

static void
finish_item (struct byte_writer *writer)
{
  if (writer->count % 8)
    put_word (writer->packet, writer->word);
}

void
accplug_output_begin (struct accplug_packet *packet)
{
  packet->message = packet->count = 0;
}

void
accplug_output_word (struct accplug_packet *packet, uint64_t word)
{
  start_item (packet, ACCPLUG_OUTPUT_BYTES, sizeof word);
  put_word (packet, word);
}

void
accplug_output_bytes (struct accplug_packet *packet, const void *bytes,
                      uint64_t count)
{
  struct byte_writer writer = start_item (packet, ACCPLUG_OUTPUT_BYTES, count);
  put_bytes (&writer, bytes, count);
  finish_item (&writer);
}

void
accplug_output_text (struct accplug_packet *packet, const void *text,
                     uint64_t limit, uint64_t width)
{
  uint64_t length = 0;
  while (text && length < limit
         && (width == 1 ? ((const unsigned char *)text)[length]
                        : ((const uint32_t *)text)[length]))
    length++;
  uint64_t end = text ? width : 0;
  struct byte_writer writer
      = start_item (packet, text ? ACCPLUG_OUTPUT_BYTES : ACCPLUG_OUTPUT_NULL,
                    length * width + end);
  put_bytes (&writer, text, length * width);
  put_bytes (&writer, NULL, end);
  finish_item (&writer);
}

static uint64_t
read_digits (const char **at)
{
  uint64_t value = 0;
  for (; **at >= '0' && **at <= '9'; ++*at)
    value = value * 10 + (uint64_t)(**at - '0');
  return value;
}

/* Pass any "N$" at *AT, and return N or 0.  */
static uint64_t
read_position (const char **at)
{
  const char *end = *at;
  uint64_t position = read_digits (&end);
  if (*end != '$')
    return 0;
  *at = end + 1;
  return position;
}

/* Pass a width or a precision.  A star takes argument *NEXT, unless it numbers
   one, and sets no limit.  */
static uint64_t
read_limit (const char **at, uint64_t *next)
{
  if (**at != '*')
    return read_digits (at);
  ++*at;
  *next += !read_position (at);
  return UINT64_MAX;
}

static void
pass_letters (const char **at, const char *letters)
{
  for (const char *each = letters; *each;)
    if (*each++ == **at)
      {
        ++*at;
        each = letters;
      }
}

void
accplug_output_formatted (struct accplug_packet *packet, const void *format,
                          const void *pointer, uint64_t number)
{
  uint64_t next = 0;
  for (const char *at = format; *at; at += *at != 0)
    if (*at == '%')
      {
        at++;
        uint64_t position = read_position (&at), limit = UINT64_MAX;
        pass_letters (&at, "-+ #0'I");
        read_limit (&at, &next);
        if (*at == '.')
          {
            at++;
            limit = read_limit (&at, &next);
          }
        uint64_t width = *at == 'l' || *at == 'S' ? 4 : 1;
        pass_letters (&at, "hlLqjzZt");
        if (*at == '%' || *at == 'm'
            || (position ? position - 1 : next++) != number)
          continue;
        if (*at == 's' || *at == 'S')
          accplug_output_text (packet, pointer, limit, width);
        else if (*at == 'n')
          accplug_output_word (packet, 0);
        else
          break;
        return;
      }
  start_item (packet, ACCPLUG_OUTPUT_NULL, 0);
}

static ptrdiff_t
extent_of (const struct descriptor *array, int axis)
{
  ptrdiff_t extent
      = array->dimensions[axis].upper - array->dimensions[axis].lower + 1;
  return extent > 0 ? extent : 0;
}

void
accplug_output_array (struct accplug_packet *packet, const void *descriptor)
{
  const struct descriptor *array = descriptor;
  ptrdiff_t count = 1, bytes = (ptrdiff_t)array->element_bytes;
  for (int axis = 0; axis < array->rank; axis++)
    count *= extent_of (array, axis);

  struct descriptor packed = { .offset = -1,
                               .element_bytes = array->element_bytes,
                               .rank = 1,
                               .type = array->type,
                               .span = bytes };
  ptrdiff_t dimension[] = { 1, 1, count };
  struct byte_writer writer
      = start_item (packet, ACCPLUG_OUTPUT_ARRAY,
                    sizeof packed + sizeof dimension + count * bytes);
  put_bytes (&writer, &packed, sizeof packed);
  put_bytes (&writer, dimension, sizeof dimension);
  for (ptrdiff_t element = 0; element < count; element++)
    {
      ptrdiff_t rest = element, offset = 0;
      for (int axis = 0; axis < array->rank; axis++)
        {
          offset += rest % extent_of (array, axis)
                    * array->dimensions[axis].stride;
          rest /= extent_of (array, axis);
        }
      put_bytes (&writer, array->data + offset * bytes, bytes);
    }
  finish_item (&writer);
}

void
accplug_output_call (struct accplug_packet *packet, uint64_t host_call)
{
  start_item (packet, ACCPLUG_OUTPUT_CALL, sizeof host_call);
  put_word (packet, host_call);
}

void
accplug_output_end (struct accplug_packet *packet)
{
  send_packet (packet, ACCPLUG_PACKET_IS_LAST);
  message_is_sent ();
}

#endif
