/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* The declarations that are in force in this process.  */

#ifndef ACCPLUG_DATA_DECLARE_LIST_H
#define ACCPLUG_DATA_DECLARE_LIST_H

#include "common/abi-declare.h"
#include "support/range-map.h"

#include <pthread.h>
#include <stdatomic.h>

struct declared
{
  struct range host;
  /* Neither may be followed once the record has ended.  */
  const struct accplug_declaration *declaration;
  const int64_t *length;

  uint64_t flags;
  char *initial;    /* Its value when it was declared, or null.  */
  pthread_t thread; /* The one that declared it.  */
  bool is_watched;  /* It has members.  */
  atomic_bool has_ended;

  /* The rest is the list's own.  */
  uint64_t serial; /* 0 while another record stands for this one.  */
  atomic_size_t owners;
  struct declared *older, *newer;
  struct declared *next_alike; /* At the same address.  */
};

/* The serial number of the latest record, and how many have ended.  */
extern _Atomic uint64_t declared_latest, declared_ended;

/* A new array of the *COUNT records that came after the serial number *SEEN,
   which is advanced.  Each holds its record until declared_drop.  A record
   comes before any that lies inside it.  */
struct declared **declared_since (uint64_t *seen, size_t *count);
void declared_drop (struct declared *record);

#endif
