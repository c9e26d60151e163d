/* What a region's calls do with its data; see abi-calls.h.  */

#ifndef ACCPLUG_COMPUTE_CALLEES_H
#define ACCPLUG_COMPUTE_CALLEES_H

#include "compute/frame.h"

/* Add a link for each pointer that the calls follow, mark the tables that they
 * write, and drop the roots that stood in for that.  The globals must be among
 * FRAME's roots.  */
void callees_add_links (struct frame *frame);

#endif
