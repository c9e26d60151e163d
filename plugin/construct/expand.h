/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Meet the directives' nodes in the gimplifier.  */

#ifndef ACCPLUG_CONSTRUCT_EXPAND_H
#define ACCPLUG_CONSTRUCT_EXPAND_H

/* Install the hook, in any front end.  */
void expand_register ();

#endif
