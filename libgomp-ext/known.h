/* What the host knows of a mapping's device memory, so that reading a scalar or
   a descriptor for a launch needs neither a transfer nor a wait.

   Bytes are known from an upload or a read until something may change them.
   Everything here needs the device's lock.  */

#ifndef ACCPLUG_KNOWN_H
#define ACCPLUG_KNOWN_H

#include "present.h"

/* If all PART is known, copy it to VALUE.  */
bool known_read (struct device *device, struct mapping *mapping,
                 struct range part, void *value);

/* The device's copy of PART now holds BYTES.  A large part is just forgotten.
 */
void known_write (struct device *device, struct mapping *mapping,
                  struct range part, const void *bytes);

void known_forget (struct mapping *mapping, struct range part);
void known_free (struct mapping *mapping);

/* Forget every mapping to which device code may hold a pointer.  */
void known_forget_reachable (struct device *device);

#endif
