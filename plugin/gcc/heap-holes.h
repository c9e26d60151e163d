/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Keep malloc quick after a large file has been parsed.  */

#ifndef ACCPLUG_GCC_HEAP_HOLES_H
#define ACCPLUG_GCC_HEAP_HOLES_H

#ifdef __cplusplus
extern "C"
{
#endif

  /* Return the heap's free pages to the system, and never use its holes.  */
  void retire_heap_holes (void);

#ifdef __cplusplus
}
#endif

#endif
