/* Time a whole process: a new driver that runs one empty kernel and ends.  */

#include <stdio.h>
#include <stdlib.h>

#define START_PROCESS(peer, library)                                           \
  do                                                                           \
    {                                                                          \
      FILE *driver                                                             \
          = popen ("exec ./driver " peer "/peer.so > /dev/null", "w");         \
      fputs ("array d 1 d 0 u 0\nrun " peer "/" library " empty 1 1 0\n",      \
             driver);                                                          \
      if (pclose (driver) != 0)                                                \
        abort ();                                                              \
    }                                                                          \
  while (0)

/* SPDX-License-Identifier: GPL-3.0-or-later */
