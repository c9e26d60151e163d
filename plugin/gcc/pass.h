/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Hook host fallbacks into GCC, as passes or as event handlers.  */

#ifndef ACCPLUG_GCC_PASS_H
#define ACCPLUG_GCC_PASS_H

#include "gcc/compat.h"

/* Run BODY on each function, just before (PASS_POS_INSERT_BEFORE) or after
   (PASS_POS_INSERT_AFTER) the first instance of GCC's pass NEIGHBOUR.  NAME
   names its dump.  BODY returns TODO_* flags.  */
void add_gimple_pass (const char *name, pass_positioning_ops position,
                      const char *neighbour, unsigned (*body) (function *));

/* The same, beside a pass over RTL.  */
void add_rtl_pass (const char *name, pass_positioning_ops position,
                   const char *neighbour, unsigned (*body) (function *));

/* The same, once for the file, beside a simple IPA pass.  */
void add_ipa_pass (const char *name, pass_positioning_ops position,
                   const char *neighbour, unsigned (*body) ());

/* Call HANDLER (event's data, DATA) at each EVENT.  */
void add_callback (plugin_event event, plugin_callback_func handler,
                   void *data = NULL);

#endif
