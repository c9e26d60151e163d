/* SPDX-License-Identifier: GPL-3.0-or-later WITH GCC-exception-3.1 */
/* Load a library, with a look at it before its constructors run.  */

#ifndef ACCPLUG_SUPPORT_LOADER_H
#define ACCPLUG_SUPPORT_LOADER_H

/* Like dlopen, but call PREPARE once NAME's imports are bound.  That is before
   its constructors run, unless it is loaded already or /proc is missing.  */
void *load_prepared (const char *name, int flags, void (*prepare) (void));

#endif
