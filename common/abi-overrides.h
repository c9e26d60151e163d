/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Virtual calls that lead to a routine which the calling file does not know.

   Each file offers its routines that a table of a class or type may hold.  The
   caller calls a family as it would another file's routine, with the word from
   the object's table as a last argument.  The runtime makes that routine from
   the offers of the whole program.

   Objects hold these layouts, so a change needs a new format version.  */

#ifndef ACCPLUG_COMMON_ABI_OVERRIDES_H
#define ACCPLUG_COMMON_ABI_OVERRIDES_H

#include "common/abi-image.h"

/* Either says where tables hold FUNCTION, or gives its device code.  One file
   may have the table and another the code.  */
struct accplug_offer
{
  const void *function;
  const char *binding; /* Names a place in the tables of related types.  */
  const struct accplug_routine *routine;
  const char *symbol;
  const char *signature; /* A letter for the result, and for each argument.  */
  void *sim_code;
};

#define ACCPLUG_OFFER_SECTION "accplug_offers"

/* The bounds of that section.  Each program or shared library that has offers
   or families exports one of these.  */
struct accplug_offers
{
  const struct accplug_offer *begin, *end;
};

#define ACCPLUG_OFFERS "accplug_offers_here"

/* Static and writable.  In an image, NAME$has says whether the family has the
   function at the host's address that it is given.  */
struct accplug_family
{
  struct accplug_routine routine; /* It has a name, and no image yet.  */
  const char *binding, *signature;
  /* The functions that the caller has its own calls for.  */
  uint64_t known_count;
  const void *const *known;
  struct accplug_offers neighbours;
  /* A call.  Its function is "" unless an empty family is worth a warning.  */
  struct accplug_site site;
  void *cache; /* The runtime's own; starts null.  */
};

#define ACCPLUG_FAMILY_HAS "$has"

/* How many functions FAMILY has.  */
uint64_t accplug_family_size (struct accplug_family *family);

/* Called by sim code: FAMILY's code for the host's FUNCTION, or null.  */
void *accplug_sim_override (struct accplug_family *family,
                            const void *function);

#endif
