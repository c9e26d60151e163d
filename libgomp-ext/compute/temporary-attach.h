/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Attach, for one construct, the host's pointers that lie in present data.

   Other work would follow them after they have ended, so such a construct has
   the device to itself, and ends before the host goes on.  */

#ifndef ACCPLUG_COMPUTE_TEMPORARY_ATTACH_H
#define ACCPLUG_COMPUTE_TEMPORARY_ATTACH_H

#include "compute/frame.h"

struct temporary_attach
{
  struct mapping *mapping;
  char *place;
  /* What PLACE points into.  Null if PLACE needs no address now, but is to get
     the host's for any that the region stores there.  */
  char *target;
  char *original, *lent;
  bool is_bare; /* TARGET is only compared.  */
};

void temporary_attaches_add (struct frame *frame,
                             struct temporary_attach temporary_attach);

/* Once the frame's copies have their places.  */
void temporary_attaches_begin (struct frame *frame);

/* While they still do: give each place a host address again.  */
void temporary_attaches_end (struct frame *frame);

#endif
